import { facts, t } from "../../i18n/t";
import type { ClubSummary } from "../../net/messages";

export const clubInWords = ({ access, member_count, role }: ClubSummary): string =>
  facts(
    t(`club.access.${access}`),
    t("club.member_count", { count: member_count }),
    role !== "none" && t(`club.you_are.${role}`),
  );
