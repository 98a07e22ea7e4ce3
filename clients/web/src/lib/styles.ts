/** Adds rules to the page's style sheet. build.mjs calls it for each NAME.lazy.css. */
export function addStyles(css: string): void {
  const { sheet } = document.querySelector("link[rel=stylesheet]") as HTMLLinkElement;
  sheet?.insertRule(`@media all{${css}}`, sheet.cssRules.length);
}
