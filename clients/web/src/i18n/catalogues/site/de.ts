// The texts of the operator's pages and of embedded games.
export default {
  "about.loading": "Wird geladen…",
  "about.not_loaded": "Diese Seite wurde nicht geladen",
  "about.retry": "Erneut versuchen",
  "refusal.no_such_page": "Diese Seite gibt es hier nicht.",
  "share.embed": "Einbetten",
  "share.embed_text": "Auf einer Webseite eingefügt, zeigt dieser Code die Partie live und ohne Chat.",
  "share.embed_private":
    "Diese Partie ist nicht öffentlich. Wer jene Seite sieht, kann die Partie hier öffnen und mitlesen, auch im Chat.",
  "share.embed_code": "Code für eine Webseite",
  "share.embed_copy": "Code kopieren",
  "share.embed_not_copied":
    "Dieser Browser hat nicht kopiert. Der Code ist markiert und lässt sich von Hand kopieren.",
  "share.embed_title": "Othello-Partie",
  "embed.open": "Auf {site} öffnen",
  "embed.move": "Zug {number} von {total}",
  "embed.waiting": "Diese Partie hat noch nicht begonnen.",
  "embed.cancelled": "Diese Partie wurde vor dem Beginn abgesagt.",
  "embed.unknown": "Diese Partie gibt es nicht.",
  "embed.closed": "Diese Website zeigt ihre Partien nur Mitgliedern.",
  "embed.refused": "Diese Partie kann hier nicht gezeigt werden.",
  "embed.unreachable": "Die Partie lässt sich gerade nicht laden. Neuer Versuch…",
};
