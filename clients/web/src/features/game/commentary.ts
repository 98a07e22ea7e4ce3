// Turns each change in a game into sounds, screen-reader announcements and banners on the board.

import { opponent } from "../../board/rules";
import { colorName, moveInWords, passInWords } from "../../board/words";
import { sentences, t } from "../../i18n/t";
import { Store } from "../../lib/store";
import { type Game, type GameSnapshot, OFFER_KINDS, playerName } from "../../shared/game";
import type { GameClient } from "../../shared/game-client";
import { isSlow } from "../../shared/slow";
import { reasonInWords } from "../../shared/words";
import { announce, showToast } from "../../ui/notices";
import { playSound } from "../../ui/sound";
import { headline, situation } from "./describe";

export interface Banner {
  kind: "pass" | "result";
  title: string;
  detail: string;
}

const BANNER_MS = 3000;

export class Commentary {
  /** Outlasts the opponent's next move, so that a quick one cannot hide a pass. */
  readonly banner = new Store<Banner | null>(null);
  private bannerTimer = 0;

  /** Returns the function that stops it. */
  follow({ view }: GameClient, justStarted: boolean): () => void {
    if (view.value.game) this.arrived(view.value.game, justStarted);
    return view.subscribe((now, before) => this.changed(now, before));
  }

  private changed({ game, pending }: GameSnapshot, before: GameSnapshot): void {
    if (!game || !before.game) return;
    if (pending && !before.pending) {
      playSound("move");
      this.banner.set(null);
    }
    if (game.state.version !== before.game.state.version)
      this.played(game, before.game, before.pending !== null);
    if (game.room !== before.game.room) this.roomChanged(game, before.game);
  }

  private arrived(game: Game, justStarted: boolean): void {
    const { me, state } = game;
    const role = me
      ? t("play.you_play", { color: colorName(me), name: playerName(game, opponent(me)) })
      : t("play.you_watch", { white: playerName(game, "white"), black: playerName(game, "black") });
    announce(sentences(role, state.passed && passInWords(state.passed, me), situation(game)));
    if (!justStarted || state.status !== "playing") return;
    playSound("start");
    if (!me) showToast(t("play.seat_taken"));
  }

  private played(game: Game, before: Game, alreadyHeard: boolean): void {
    const { state, me } = game;
    const takenBack = !state.moves.startsWith(before.state.moves);
    // Several plies arrive at once after a lost connection.
    const fresh = takenBack ? [] : game.positions.slice(before.state.ply + 1);
    const words = fresh.flatMap(({ last, passed }) => [
      last && moveInWords(last),
      passed && passInWords(passed, me),
    ]);
    const passed = fresh.filter((position) => position.passed).at(-1)?.passed;
    if (takenBack) {
      showToast(t("play.taken_back"));
      this.banner.set(null);
    }
    announce(sentences(...words, situation(game)));

    if (state.result) {
      this.flash({ kind: "result", title: headline(game), detail: reasonInWords(state.result) });
      playSound(me && state.result.winner === me ? "win" : "end");
    } else if (passed) {
      const title = passed === me ? t("play.you_pass") : t("game.color_passes", { color: colorName(passed) });
      this.flash({
        kind: "pass",
        title,
        detail: me === opponent(passed) ? t("play.play_again") : t("play.no_legal_move"),
      });
      playSound("pass");
    } else if (!alreadyHeard) {
      playSound("move");
    }
  }

  private roomChanged(game: Game, before: Game): void {
    const { room, me } = game;
    if (!me) return;
    const other = opponent(me);
    const name = playerName(game, other);
    for (const kind of OFFER_KINDS) {
      const [offer, earlier] = [room.offers[kind], before.room.offers[kind]];
      if (offer === other && earlier !== other) {
        announce(t(`offer.made.${kind}`, { name }));
        playSound("notice");
      }
    }
    const here = room.players[other]?.connected;
    if (here !== before.room.players[other]?.connected && !isSlow(room.settings))
      announce(t(here ? "play.is_here" : "play.is_away", { name }));
  }

  private flash(banner: Banner): void {
    this.banner.set(banner);
    clearTimeout(this.bannerTimer);
    this.bannerTimer = setTimeout(() => this.banner.set(null), BANNER_MS);
  }
}
