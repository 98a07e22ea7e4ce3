// The texts of recovery codes, logins and a player's own data.
export default {
  // Recovery codes.
  "recovery.heading": "Codes de secours",
  "recovery.yours": "Vos codes de secours",
  "recovery.purpose":
    "Si vous oubliez votre mot de passe, un code de secours permet d’en choisir un autre. Chacun sert une fois.",
  "recovery.keep":
    "Gardez-les en lieu sûr et secrets. Ils ne seront plus affichés, mais vous pouvez en créer d’autres dans Compte.",
  "recovery.old_void": "Les anciens codes ne fonctionnent plus.",
  "recovery.download": "Télécharger",
  "recovery.saved": "Je les ai conservés",
  "recovery.file_heading": "Codes de secours de {name} sur {site}",
  "recovery.left": { one: "Il vous reste {count} code.", other: "Il vous reste {count} codes." },
  "recovery.none_left": "Vous n’avez aucun code. Créez-en tant que vous connaissez votre mot de passe.",
  "recovery.make": "Créer des codes",
  "recovery.make_question": "Créer de nouveaux codes de secours ?",
  "recovery.make_text": "Ceux que vous avez cesseront de fonctionner.",
  "recovery.forgot": "Mot de passe oublié ?",
  "recovery.forgot_text":
    "Saisissez un de vos codes de secours et choisissez un nouveau mot de passe. Vos autres appareils seront déconnectés.",
  "recovery.code": "Code de secours",
  "recovery.submit": "Valider et se connecter",
  "recovery.no_code": "Sans code, demandez un nouveau mot de passe à un administrateur.",
  "recovery.unsure":
    "Le serveur n’a pas répondu : le nouveau mot de passe est peut-être déjà valable. Essayez d’abord de vous connecter avec lui.",
  "recovery.done": "Votre nouveau mot de passe est enregistré, et ce code ne sert plus.",
  "refusal.wrong_recovery_code": "Le nom ou le code de secours est incorrect, ou le code a déjà servi.",

  // Logins.
  "logins.heading": "Vos sessions",
  "logins.terminal": "Client en terminal",
  "logins.unknown": "Appareil inconnu",
  "logins.current": "cet appareil",
  "logins.last": "dernière activité : {time} environ",
  "logins.unused": "aucune activité enregistrée",
  "logins.since": "depuis le {date}",
  "logins.end": "Déconnecter",
  "logins.end_question": "Déconnecter cette session ?",
  "logins.end_text":
    "La session <b>{device}</b> prend fin aussitôt. Si ce n’était pas vous, changez aussi votre mot de passe.",
  "logins.ended": "Cette session a pris fin.",
  "refusal.no_such_login": "Cette session a déjà pris fin.",

  // A player's own data.
  "player.own_data": "Télécharger mes données",
  "player.own_data_detail": "Ce que ce site conserve sur vous, en JSON",
} as const;
