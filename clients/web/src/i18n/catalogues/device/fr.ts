// The texts of notifications and of the installed site.
export default {
  "device.notifications": "Notifications",
  "device.notifications_detail": "Sur cet appareil, même quand le site est fermé",
  "device.switching_on": "Activation…",
  "device.kinds": "Notifications à recevoir",
  "device.kind.move": "Votre tour",
  "device.kind.move_detail": "Quand votre adversaire a joué",
  "device.kind.reminders": "Rappels",
  "device.kind.reminders_detail": "Un jour et une heure avant la fin de votre temps",
  "device.kind.challenges": "Défis et invitations",
  "device.kind.challenges_detail": "À une partie ou à un tournoi",
  "device.kind.starts": "Débuts",
  "device.kind.starts_detail": "Quand une de vos parties ou de vos rondes commence",
  "device.kind.ends": "Résultats",
  "device.kind.ends_detail": "Quand une de vos parties se termine",
  "device.install.label": "Installer comme application",
  "device.install.ios": "Touchez Partager, puis « Sur l’écran d’accueil ».",
  "device.install.ios_player":
    "Si l’application ne vous reconnaît pas, connectez-vous-y, ou touchez votre nom ici puis « Continuer sur un autre appareil ».",

  "device.obstacle.operator": "Le responsable de ce site a désactivé les notifications.",
  "device.obstacle.http":
    "Les navigateurs ne permettent les notifications et l’installation qu’en HTTPS, et cette adresse est en simple HTTP.",
  "device.obstacle.home_screen":
    "Un iPhone ou un iPad ne notifie que pour les sites de son écran d’accueil. Touchez Partager, puis « Sur l’écran d’accueil », et activez les notifications dans les options de cette application.",
  "device.obstacle.browser":
    "Ce navigateur ne peut pas recevoir les notifications d’un site. Il est peut-être trop ancien, ou en navigation privée.",
  "device.obstacle.second_guest":
    "Cet onglet joue comme second invité. Les notifications sont réservées au premier joueur de ce navigateur.",
  "device.obstacle.denied":
    "Les notifications de ce site sont bloquées. Vous pouvez les autoriser dans les réglages du navigateur ou de l’appareil.",
  "device.obstacle.no_player": "Vous pourrez les choisir une fois que le site vous aura laissé entrer.",
  "device.problem.not_allowed":
    "Le navigateur n’a pas reçu votre autorisation. Réessayez, et autorisez les notifications quand il le demande.",
  "device.problem.unreachable":
    "Votre navigateur n’a pas pu joindre son service push : aucune notification ne peut arriver. Un pare-feu, la navigation privée ou un réglage du navigateur peut en être la cause.",

  "device.offer.move": "Recevoir une notification quand c’est à vous de jouer ?",
  "device.offer.start":
    "Recevoir une notification quand la partie commence, et quand c’est à vous de jouer ?",
  "device.offer.accept": "Me prévenir",
  "device.offer.decline": "Pas maintenant",
  "device.offer.accepted": "Les notifications sont activées. Vous pouvez les régler dans les options.",
  "device.offer.declined": "Vous pouvez activer les notifications dans les options.",

  "device.leave.question": "Ouvrir la notification ?",
  "device.leave.game": "Votre partie est en cours ici, et continue pendant que vous êtes sur une autre page.",
  "device.leave.page": "Vous quitterez cette page, et perdrez ce que vous n’y avez pas envoyé.",
  "device.leave.go": "Ouvrir",
  "device.leave.stay": "Rester ici",

  "device.push.news": "Il y a du nouveau pour vous.",
  "device.push.your_move": "À vous de jouer",
  "device.push.their_move": "À votre adversaire de jouer",
  "device.push.played": "{name} a joué {square}.",
  "device.push.waiting": "{name} attend votre coup.",
  "device.push.day_left": "Moins d’un jour pour jouer",
  "device.push.hour_left": "Moins d’une heure pour jouer",
  "device.push.challenge": "Un défi",
  "device.push.challenged": "{name} vous défie.",
  "device.push.invitation": "Vous avez une invitation à ce tournoi.",
  "device.push.begun": "Votre partie contre {name} a commencé",
  "device.push.round_begun": "La ronde {round} a commencé.",
  "device.push.tournament_begun": "Le tournoi a commencé.",
  "device.push.ended": "Votre partie contre {name} est terminée.",
  "device.push.nobody_joined": "Personne n’a rejoint votre partie.",

  "device.offline.title": "Pas de connexion",
  "device.offline.text":
    "Cet appareil est hors ligne, ou le site est en panne. La page reviendra d’elle-même.",
  "device.offline.retry": "Réessayer",
} as const;
