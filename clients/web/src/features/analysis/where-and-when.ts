import { formatDate } from "../../i18n/format";
import { facts, t } from "../../i18n/t";
import type { RecordDocument } from "../../net/messages";

/** A record may give only a year, or a month. */
function dateInWords(date: string): string {
  const day = /^\d{4}-\d\d-\d\d$/.test(date) && Date.parse(`${date}T12:00`);
  return day ? formatDate(day) : date;
}

export const whereAndWhen = ({ event, round, site, date }: RecordDocument): string =>
  facts(event ?? site, round && t("analysis.round", { round }), date && dateInWords(date));
