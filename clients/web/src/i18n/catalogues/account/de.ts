// The texts of recovery codes, logins and a player's own data.
export default {
  // Recovery codes.
  "recovery.heading": "Notfallcodes",
  "recovery.yours": "Deine Notfallcodes",
  "recovery.purpose":
    "Wenn du dein Passwort vergisst, kannst du mit einem Notfallcode ein neues festlegen. Jeder gilt einmal.",
  "recovery.keep":
    "Bewahre sie sicher und geheim auf. Sie werden nur jetzt angezeigt, aber unter Konto kannst du neue erstellen.",
  "recovery.old_void": "Frühere Codes gelten nicht mehr.",
  "recovery.download": "Herunterladen",
  "recovery.saved": "Ich habe sie gesichert",
  "recovery.file_heading": "Notfallcodes von {name} auf {site}",
  "recovery.left": { one: "Du hast noch {count} Code.", other: "Du hast noch {count} Codes." },
  "recovery.none_left": "Du hast keine Codes. Erstelle welche, solange du dein Passwort kennst.",
  "recovery.make": "Neue Codes erstellen",
  "recovery.make_question": "Neue Notfallcodes erstellen?",
  "recovery.make_text": "Deine bisherigen gelten dann nicht mehr.",
  "recovery.forgot": "Passwort vergessen?",
  "recovery.forgot_text":
    "Gib einen deiner Notfallcodes ein und wähle ein neues Passwort. Deine anderen Geräte werden abgemeldet.",
  "recovery.code": "Notfallcode",
  "recovery.submit": "Festlegen und anmelden",
  "recovery.no_code": "Wenn du keinen Code hast, bitte einen Administrator um ein neues Passwort.",
  "recovery.unsure":
    "Der Server hat nicht geantwortet, vielleicht gilt das neue Passwort also schon. Versuche zuerst, dich damit anzumelden.",
  "recovery.done": "Dein neues Passwort gilt, und dieser Code ist verbraucht.",
  "refusal.wrong_recovery_code": "Der Name oder der Notfallcode ist falsch, oder der Code ist verbraucht.",

  // Logins.
  "logins.heading": "Wo du angemeldet bist",
  "logins.terminal": "Terminal-Client",
  "logins.unknown": "Unbekanntes Gerät",
  "logins.current": "dieses Gerät",
  "logins.last": "zuletzt etwa {time}",
  "logins.unused": "keine Nutzung erfasst",
  "logins.since": "seit {date}",
  "logins.end": "Beenden",
  "logins.end_question": "Diese Anmeldung beenden?",
  "logins.end_text":
    "<b>{device}</b> wird sofort abgemeldet. Wenn das nicht du warst, ändere auch dein Passwort.",
  "logins.ended": "Diese Anmeldung ist beendet.",
  "refusal.no_such_login": "Diese Anmeldung ist schon beendet.",

  // A player's own data.
  "player.own_data": "Meine Daten herunterladen",
  "player.own_data_detail": "Was diese Seite über dich speichert, als JSON-Datei",
} as const;
