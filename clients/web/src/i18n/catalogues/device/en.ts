// The texts of notifications and of the installed site.
export default {
  // The options.
  "device.notifications": "Notifications",
  "device.notifications_detail": "On this device, also while the site is closed",
  "device.switching_on": "Switching on…",
  "device.kinds": "What to be notified of",
  "device.kind.move": "Your move",
  "device.kind.move_detail": "When your opponent has played",
  "device.kind.reminders": "Reminders",
  "device.kind.reminders_detail": "A day and an hour before your time runs out",
  "device.kind.challenges": "Challenges and invitations",
  "device.kind.challenges_detail": "To a game or a tournament",
  "device.kind.starts": "Starts",
  "device.kind.starts_detail": "When a game or a round of yours begins",
  "device.kind.ends": "Results",
  "device.kind.ends_detail": "When a game of yours ends",
  "device.install.label": "Install as an app",
  "device.install.ios": "Tap Share, then “Add to Home Screen”.",
  "device.install.ios_player":
    "If the app does not know you, log in there, or tap your name here and use “Continue on another device”.",

  // Why there are no notifications.
  "device.obstacle.operator": "This site’s operator has switched notifications off.",
  "device.obstacle.http":
    "Browsers allow notifications and installing only over HTTPS, and this address uses plain HTTP.",
  "device.obstacle.home_screen":
    "An iPhone or iPad notifies you only of sites on its home screen. Tap Share, then “Add to Home Screen”, and switch notifications on in that app’s options.",
  "device.obstacle.browser":
    "This browser cannot get notifications from a site. It may be too old, or in a private window.",
  "device.obstacle.second_guest":
    "This tab plays as a second guest. Notifications are only for this browser’s first player.",
  "device.obstacle.denied":
    "Notifications from this site are blocked. You can allow them in your browser’s or device’s settings.",
  "device.obstacle.no_player": "You can choose them once the site has let you in.",
  "device.problem.not_allowed":
    "The browser did not get your permission. Try again, and allow notifications when it asks.",
  "device.problem.unreachable":
    "Your browser could not reach its push service, so no notification can come. A firewall, a private window or a setting of the browser may be in the way.",

  // The offer, to a player who waits for somebody.
  "device.offer.move": "Get a notification when it is your move?",
  "device.offer.start": "Get a notification when the game begins, and when it is your move?",
  "device.offer.accept": "Notify me",
  "device.offer.decline": "Not now",
  "device.offer.accepted": "Notifications are on. You can change them in the options.",
  "device.offer.declined": "You can switch notifications on in the options.",

  // A notification was tapped while the installed site was busy.
  "device.leave.question": "Open the notification?",
  "device.leave.game": "Your game here is under way, and goes on while you are on another page.",
  "device.leave.page": "That leaves this page, and anything on it that you have not sent.",
  "device.leave.go": "Open",
  "device.leave.stay": "Stay here",

  // Notifications. The service worker carries these.
  "device.push.news": "There is news for you.",
  "device.push.your_move": "Your move",
  "device.push.their_move": "Your opponent’s move",
  "device.push.played": "{name} played {square}.",
  "device.push.waiting": "{name} is waiting for your move.",
  "device.push.day_left": "Less than a day left to move",
  "device.push.hour_left": "Less than an hour left to move",
  "device.push.challenge": "A challenge",
  "device.push.challenged": "{name} challenges you to a game.",
  "device.push.invitation": "You are invited to this tournament.",
  "device.push.begun": "Your game against {name} has begun",
  "device.push.round_begun": "Round {round} has begun.",
  "device.push.tournament_begun": "The tournament has begun.",
  "device.push.ended": "Your game against {name} is over.",
  "device.push.nobody_joined": "Nobody joined your game.",

  // The offline page.
  "device.offline.title": "No connection",
  "device.offline.text": "This device is offline, or the site is down. The page will come back by itself.",
  "device.offline.retry": "Try again",
} as const;
