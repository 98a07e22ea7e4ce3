// What waits for the player on another page: their live games, rematches, challenges and seek. It lies at the
// foot of most pages. Around a large board there is no room to spare, so there it is one button in the header.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { t } from "../../i18n/t";
import { gamePath } from "../../lib/paths";
import { path } from "../../lib/router";
import { useStore } from "../../lib/store";
import { connection } from "../../net/connection";
import { gameOnScreen, isLive, missedEnding, ownGames } from "../../shared/followed-games";
import { type Game, offerTo } from "../../shared/game";
import { challenges, newChallenges, putOffChallenge, seeking } from "../../shared/pairings";
import { isSlow } from "../../shared/slow";
import { Dialog } from "../../ui/dialog";
import { Icon } from "../../ui/icon";
import { pageKind, useAttention } from "../../ui/page";
import { DOUBLE_TAP_MS } from "../../ui/tap-shield";
import { ChallengeCard, GameCard, OwnTime, RematchCard, SeekCard } from "./tray-cards";

/** On a low screen, or with large text, a second card would cover half of the page. */
const cardsShown = (): number => (matchMedia("(max-height: 34em)").matches ? 1 : 2);

interface Item {
  key: string;
  card: JSX.Element;
  /** For the header's button. */
  label: JSX.Element | string;
  /** Where that leads, if it is the only item. */
  href?: string;
  waits: boolean;
}

/** Timed games go first, and then those in which it is the player's turn. */
const urgency = ({ state, me }: Game): number => (state.clock ? 2 : 0) + (state.turn === me ? 1 : 0);

/** The most urgent first. */
function useItems(): Item[] {
  const shown = useStore(gameOnScreen);
  const games = useStore(ownGames).filter(({ room }) => room.game !== shown);
  const seek = useStore(seeking);
  const missed = useStore(missedEnding);
  const fresh = useStore(newChallenges);
  // The home page lists all slow challenges.
  const isHome = useStore(path) === "/";
  const open = useStore(challenges).filter(
    ({ challenge, terms }) => !isSlow(terms) || (fresh.includes(challenge) && !isHome),
  );
  const { player, status } = useStore(connection.session);
  if (status === "banned" || status === "closed") return [];
  // An untimed game can wait: the home page lists it, and an opponent who is away may take days.
  const isPressing = ({ room, state, me }: Game): boolean =>
    state.clock !== null ||
    (!isHome && (!state.turn || state.turn === me || room.players[state.turn]?.connected !== false));
  const live = games
    .filter((game) => isLive(game) && isPressing(game))
    .sort((a, b) => urgency(b) - urgency(a));
  return [
    ...live.map((game) => ({
      key: game.room.game,
      card: <GameCard game={game} />,
      label: (
        <>
          {t("tray.other_game")} <OwnTime game={game} />
        </>
      ),
      href: gamePath(game.room.game),
      waits: game.state.turn === game.me || offerTo(game) !== undefined,
    })),
    ...games
      // The answer to a slow offer may take days.
      .filter((game) => (isSlow(game.room.settings) ? offerTo(game) === "rematch" : game.room.offers.rematch))
      .map((game) => ({
        key: game.room.game,
        card: <RematchCard game={game} />,
        label: t("tray.rematch"),
        waits: game.room.offers.rematch !== game.me,
      })),
    ...open.map((message) => ({
      key: message.challenge,
      card: (
        <>
          <ChallengeCard message={message} />
          {isSlow(message.terms) && (
            <button
              type="button"
              class="quiet"
              aria-label={t("tray.later")}
              title={t("tray.later")}
              onClick={() => putOffChallenge(message.challenge)}
            >
              <Icon name="close" />
            </button>
          )}
        </>
      ),
      label: t("tray.challenge"),
      waits: message.to.id === player?.id,
    })),
    ...games
      .filter(({ room }) => room.game === missed && !room.offers.rematch)
      .map((game) => ({
        key: game.room.game,
        card: <GameCard game={game} />,
        label: t("tray.other_game_over"),
        href: gamePath(game.room.game),
        waits: false,
      })),
    ...(seek?.terms
      ? [
          {
            key: "seek",
            card: <SeekCard seek={seek} terms={seek.terms} />,
            label: t("tray.seeking"),
            waits: false,
          },
        ]
      : []),
  ];
}

/** A card that has only just come lets taps through, since they were meant for what it covers. */
function Card({ item }: { item: Item }): JSX.Element {
  const [isFresh, setFresh] = useState(true);
  useEffect(() => {
    const timer = setTimeout(() => setFresh(false), DOUBLE_TAP_MS);
    return () => clearTimeout(timer);
  }, []);
  return <div class={isFresh ? "tray-card fresh" : "tray-card"}>{item.card}</div>;
}

/** Has a button open a dialog with all the cards. */
function AllItems({
  items,
  look,
  children,
}: {
  items: Item[];
  look: string;
  children: JSX.Element;
}): JSX.Element {
  const [open, setOpen] = useState(false);
  useEffect(() => path.subscribe(() => setOpen(false)), []);
  return (
    <>
      <button type="button" class={look} aria-haspopup="dialog" onClick={() => setOpen(true)}>
        {children}
      </button>
      {open && (
        <Dialog title={t("tray.label")} onClose={() => setOpen(false)}>
          {items.map((item) => (
            <Card key={item.key} item={item} />
          ))}
        </Dialog>
      )}
    </>
  );
}

export function Tray(): JSX.Element | null {
  const items = useItems();
  const isSlowTurn = useStore(ownGames).some(
    ({ room, state, me }) => state.turn === me && isSlow(room.settings),
  );
  useAttention(isSlowTurn || items.some(({ waits }) => waits));
  if (useStore(pageKind) || items.length === 0) return null;
  const shown = cardsShown();
  return (
    <aside class="tray" aria-label={t("tray.label")}>
      {items.slice(0, shown).map((item) => (
        <Card key={item.key} item={item} />
      ))}
      {items.length > shown && (
        <AllItems items={items} look="card">
          <span>{t("tray.more", { count: items.length - shown })}</span>
        </AllItems>
      )}
    </aside>
  );
}

export function TrayButton(): JSX.Element | null {
  const items = useItems();
  const [first, ...others] = items;
  if (useStore(pageKind) !== "game" || !first) return null;
  const look = items.some(({ waits }) => waits) ? "tray-button primary" : "tray-button";
  if (first.href && others.length === 0) {
    return (
      <a class={`button ${look}`} href={first.href}>
        {first.label}
      </a>
    );
  }
  return (
    <AllItems items={items} look={look}>
      <span>
        {first.label} {others.length > 0 && `(+${others.length})`}
      </span>
    </AllItems>
  );
}
