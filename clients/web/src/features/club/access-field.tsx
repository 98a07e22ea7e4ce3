import type { JSX } from "preact";
import { t } from "../../i18n/t";
import type { ClubAccess } from "../../net/messages";
import { Choice } from "../../ui/fields";

export function AccessField({
  value,
  onChange,
}: {
  value: ClubAccess;
  onChange: (access: ClubAccess) => void;
}): JSX.Element {
  return (
    <div>
      <Choice
        legend={t("club.who_joins")}
        value={value}
        choices={(["open", "request", "link"] as const).map((each) => [each, t(`club.access.${each}`)])}
        onChange={onChange}
      />
      <small class="explanation">{t(`club.access_text.${value}`)}</small>
    </div>
  );
}
