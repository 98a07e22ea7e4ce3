// What holds for every field of every form.
import { t } from "../i18n/t";

/** Safari ends a composition before it reports the key, which then only this code gives away. */
const INPUT_METHOD_KEY = 229;

/** Enter and Escape end an input method's composition. They must not also send a form or close a dialog. */
function keepKeyForInputMethod(event: KeyboardEvent): void {
  const isComposing = event.isComposing || event.keyCode === INPUT_METHOD_KEY;
  if (isComposing && (event.key === "Enter" || event.key === "Escape")) event.preventDefault();
}

const objected = new Set<HTMLInputElement>();

/** The browser would object in its own language, which may not be the page's. */
function wordObjection({ target }: Event): void {
  const field = target as HTMLInputElement;
  if (field.validity.customError) return;
  field.setCustomValidity(
    field.validity.tooShort ? t("field.too_short", { count: field.minLength }) : t("field.required"),
  );
  objected.add(field);
}

/** A field with an objection stays invalid until that is withdrawn. Enter in a form clicks its button too. */
function withdrawObjections(): void {
  for (const field of objected) field.setCustomValidity("");
  objected.clear();
}

export function watchFields(): void {
  addEventListener("keydown", keepKeyForInputMethod, true);
  addEventListener("invalid", wordObjection, true);
  for (const type of ["input", "click"]) addEventListener(type, withdrawObjections, true);
}
