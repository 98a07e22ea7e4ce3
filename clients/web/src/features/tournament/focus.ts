/** Takes the focus if nothing has it, but not where that would bring up a keyboard on the screen. */
export function focusIfFree(element: HTMLElement | null): void {
  const holder = document.activeElement;
  if ((holder === document.body || holder?.tagName === "MAIN") && matchMedia("(pointer: fine)").matches)
    element?.focus();
}
