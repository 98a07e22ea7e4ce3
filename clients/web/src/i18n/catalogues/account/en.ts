// The texts of recovery codes, logins and a player's own data.
export default {
  // Recovery codes.
  "recovery.heading": "Recovery codes",
  "recovery.yours": "Your recovery codes",
  "recovery.purpose": "If you forget your password, a recovery code lets you set a new one. Each works once.",
  "recovery.keep":
    "Keep them safe and secret. They are shown only now, but you can make new ones under Account.",
  "recovery.old_void": "Any earlier codes no longer work.",
  "recovery.download": "Download",
  "recovery.saved": "I have saved them",
  "recovery.file_heading": "Recovery codes of {name} at {site}",
  "recovery.left": { one: "You have {count} code left.", other: "You have {count} codes left." },
  "recovery.none_left": "You have no codes. Make some while you know your password.",
  "recovery.make": "Make new codes",
  "recovery.make_question": "Make new recovery codes?",
  "recovery.make_text": "Any that you have now will stop working.",
  "recovery.forgot": "Forgot your password?",
  "recovery.forgot_text":
    "Enter one of the recovery codes that you were given, and choose a new password. Your other devices will be logged out.",
  "recovery.code": "Recovery code",
  "recovery.submit": "Set password and log in",
  "recovery.no_code": "If you have no code, ask an administrator for a new password.",
  "recovery.unsure":
    "The server did not answer, so the new password may be set already. Try logging in with it first.",
  "recovery.done": "Your new password is set, and that code is used up.",
  "refusal.wrong_recovery_code": "The name or the recovery code is wrong, or the code is used up.",

  // Logins.
  "logins.heading": "Where you are logged in",
  "logins.terminal": "Terminal client",
  "logins.unknown": "Unknown device",
  "logins.current": "this device",
  "logins.last": "last used around {time}",
  "logins.unused": "no use recorded",
  "logins.since": "since {date}",
  "logins.end": "End",
  "logins.end_question": "End this login?",
  "logins.end_text": "<b>{device}</b> is logged out at once. If that was not you, change your password too.",
  "logins.ended": "That login has ended.",
  "refusal.no_such_login": "That login has ended already.",

  // A player's own data.
  "player.own_data": "Download my data",
  "player.own_data_detail": "What this site keeps about you, as a JSON file",
} as const;
