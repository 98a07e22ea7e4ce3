/** Only the fields that differ, so that saving a form does not undo what another director has changed meanwhile. */
export const changedIn = <Fields extends object>(opened: Fields, now: Fields): Partial<Fields> =>
  Object.fromEntries(
    Object.entries(now).filter(([name, value]) => value !== opened[name as keyof Fields]),
  ) as Partial<Fields>;
