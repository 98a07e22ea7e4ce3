// What a club's pages show of tournaments, which are another feature.
import type { ComponentChildren, ComponentType } from "preact";
import type { ClubMessage, TournamentSummary } from "../../net/messages";

/** An item of a list. */
export type EventRowSlot = ComponentType<{
  event: TournamentSummary;
  zone?: string;
  children?: ComponentChildren;
}>;

/** The form that makes an event of that club. */
export type NewEventSlot = ComponentType<{ club?: ClubMessage }>;
