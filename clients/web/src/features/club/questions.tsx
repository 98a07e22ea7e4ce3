import { rich, t } from "../../i18n/t";
import type { Player } from "../../net/messages";
import { confirm } from "../../ui/confirm";

/** Asks before doing to a player what the organiser cannot undo alone. */
export const askFirst = (action: "bar" | "remove" | "hand_over", { name }: Player): Promise<boolean> =>
  confirm({
    title: t(`club.${action}_question`),
    text: rich(`club.${action}_text`, { name: <bdi>{name}</bdi> }),
    action: t(`club.${action}`),
  });
