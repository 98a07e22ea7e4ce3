// The texts of the operator's pages and of embedded games.
export default {
  "about.loading": "Chargement…",
  "about.not_loaded": "Cette page n’a pas pu être chargée",
  "about.retry": "Réessayer",
  "refusal.no_such_page": "Cette page n’existe pas sur ce site.",
  "share.embed": "Intégrer",
  "share.embed_text":
    "Collez ceci dans une page web pour y montrer la partie, en direct et sans la discussion.",
  "share.embed_private":
    "Cette partie n’est pas publique. Quiconque voit cette page pourra ouvrir la partie ici et la suivre, discussion comprise.",
  "share.embed_code": "Code pour une page web",
  "share.embed_copy": "Copier le code",
  "share.embed_not_copied": "Ce navigateur a refusé la copie. Le code est sélectionné : copiez-le à la main.",
  "share.embed_title": "Partie d’Othello",
  "embed.open": "Ouvrir sur {site}",
  "embed.move": "Coup {number} sur {total}",
  "embed.waiting": "Cette partie n’a pas encore commencé.",
  "embed.cancelled": "Cette partie a été annulée avant de commencer.",
  "embed.unknown": "Cette partie n’existe pas.",
  "embed.closed": "Ce site ne montre ses parties qu’à ses membres.",
  "embed.refused": "Cette partie ne peut pas être affichée ici.",
  "embed.unreachable": "La partie ne peut pas être chargée pour le moment. Nouvel essai…",
};
