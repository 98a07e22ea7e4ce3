// The texts of notifications and of the installed site.
export default {
  "device.notifications": "Benachrichtigungen",
  "device.notifications_detail": "Auf diesem Gerät, auch wenn die Seite geschlossen ist",
  "device.switching_on": "Wird eingeschaltet …",
  "device.kinds": "Anlässe für Benachrichtigungen",
  "device.kind.move": "Dein Zug",
  "device.kind.move_detail": "Wenn dein Gegner gezogen hat",
  "device.kind.reminders": "Erinnerungen",
  "device.kind.reminders_detail": "Einen Tag und eine Stunde, bevor deine Zeit abläuft",
  "device.kind.challenges": "Herausforderungen und Einladungen",
  "device.kind.challenges_detail": "Zu einer Partie oder einem Turnier",
  "device.kind.starts": "Beginn",
  "device.kind.starts_detail": "Wenn eine deiner Partien oder Runden beginnt",
  "device.kind.ends": "Ergebnisse",
  "device.kind.ends_detail": "Wenn eine deiner Partien endet",
  "device.install.label": "Als App installieren",
  "device.install.ios": "Tippe auf „Teilen“ und dann auf „Zum Home-Bildschirm“.",
  "device.install.ios_player":
    "Falls die App dich nicht kennt, melde dich dort an oder tippe hier auf deinen Namen und dann auf „Auf anderem Gerät weiterspielen“.",

  "device.obstacle.operator": "Der Betreiber dieser Seite hat Benachrichtigungen ausgeschaltet.",
  "device.obstacle.http":
    "Browser erlauben Benachrichtigungen und das Installieren nur über HTTPS, und diese Adresse nutzt einfaches HTTP.",
  "device.obstacle.home_screen":
    "Ein iPhone oder iPad benachrichtigt dich nur bei Seiten auf dem Home-Bildschirm. Tippe auf „Teilen“, dann auf „Zum Home-Bildschirm“, und schalte sie in den Einstellungen dieser App ein.",
  "device.obstacle.browser":
    "Dieser Browser kann keine Benachrichtigungen von Webseiten empfangen. Vielleicht ist er zu alt oder das Fenster ist privat.",
  "device.obstacle.second_guest":
    "Dieser Tab spielt als zweiter Gast. Benachrichtigungen gibt es nur für den ersten Spieler dieses Browsers.",
  "device.obstacle.denied":
    "Benachrichtigungen dieser Seite sind blockiert. Du kannst sie in den Einstellungen des Browsers oder des Geräts erlauben.",
  "device.obstacle.no_player": "Du kannst sie wählen, sobald die Seite dich eingelassen hat.",
  "device.problem.not_allowed":
    "Der Browser hat deine Erlaubnis nicht bekommen. Versuche es noch einmal und stimme zu, wenn er fragt.",
  "device.problem.unreachable":
    "Dein Browser erreicht seinen Push-Dienst nicht, deshalb kann keine Benachrichtigung ankommen. Das kann an einer Firewall, einem privaten Fenster oder einer Einstellung des Browsers liegen.",

  "device.offer.move": "Willst du benachrichtigt werden, wenn du am Zug bist?",
  "device.offer.start": "Willst du benachrichtigt werden, wenn die Partie beginnt und wenn du am Zug bist?",
  "device.offer.accept": "Ja, gern",
  "device.offer.decline": "Jetzt nicht",
  "device.offer.accepted": "Benachrichtigungen sind an. Du kannst sie in den Einstellungen ändern.",
  "device.offer.declined": "Du kannst Benachrichtigungen in den Einstellungen einschalten.",

  "device.leave.question": "Benachrichtigung öffnen?",
  "device.leave.game": "Deine Partie hier läuft und geht weiter, während du auf einer anderen Seite bist.",
  "device.leave.page": "Damit verlässt du diese Seite und verlierst, was du dort nicht abgeschickt hast.",
  "device.leave.go": "Öffnen",
  "device.leave.stay": "Hierbleiben",

  "device.push.news": "Es gibt Neues für dich.",
  "device.push.your_move": "Du bist am Zug",
  "device.push.their_move": "Dein Gegner ist am Zug",
  "device.push.played": "{name} hat {square} gespielt.",
  "device.push.waiting": "{name} wartet auf deinen Zug.",
  "device.push.day_left": "Weniger als ein Tag für deinen Zug",
  "device.push.hour_left": "Weniger als eine Stunde für deinen Zug",
  "device.push.challenge": "Eine Herausforderung",
  "device.push.challenged": "{name} fordert dich heraus.",
  "device.push.invitation": "Du bist zu diesem Turnier eingeladen.",
  "device.push.begun": "Deine Partie gegen {name} hat begonnen",
  "device.push.round_begun": "Runde {round} hat begonnen.",
  "device.push.tournament_begun": "Das Turnier hat begonnen.",
  "device.push.ended": "Deine Partie gegen {name} ist zu Ende.",
  "device.push.nobody_joined": "Niemand ist deiner Partie beigetreten.",

  "device.offline.title": "Keine Verbindung",
  "device.offline.text":
    "Dieses Gerät ist offline, oder die Seite ist ausgefallen. Sobald es wieder geht, wird sie von selbst geladen.",
  "device.offline.retry": "Erneut versuchen",
} as const;
