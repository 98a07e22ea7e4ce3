// The texts of the operator's pages and of embedded games.
export default {
  "about.loading": "Loading…",
  "about.not_loaded": "This page did not load",
  "about.retry": "Try again",
  "refusal.no_such_page": "This site has no such page.",
  "share.embed": "Embed",
  "share.embed_text": "Paste this into a web page to show the game there, live and without the chat.",
  "share.embed_private":
    "This game is not public. Whoever sees that page can open the game here and read along, in the chat too.",
  "share.embed_code": "Code for a web page",
  "share.embed_copy": "Copy the code",
  "share.embed_not_copied": "This browser would not copy it. The code is selected: copy it by hand.",
  "share.embed_title": "Othello game",
  "embed.open": "Open on {site}",
  "embed.move": "Move {number} of {total}",
  "embed.waiting": "This game has not started yet.",
  "embed.cancelled": "This game was called off before it started.",
  "embed.unknown": "There is no such game.",
  "embed.closed": "This site shows its games to members only.",
  "embed.refused": "This game cannot be shown here.",
  "embed.unreachable": "The game cannot be loaded just now. Trying again…",
} as const;
