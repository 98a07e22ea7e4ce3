// The texts of recovery codes, logins and a player's own data.
export default {
  // Recovery codes.
  "recovery.heading": "復旧コード",
  "recovery.yours": "あなたの復旧コード",
  "recovery.purpose":
    "パスワードを忘れたとき、復旧コードで新しいパスワードを設定できます。各コードは1回だけ使えます。",
  "recovery.keep":
    "人に見られない安全な場所に保管してください。表示されるのは今回だけですが、「アカウント」で作り直せます。",
  "recovery.old_void": "以前のコードは使えなくなりました。",
  "recovery.download": "ダウンロード",
  "recovery.saved": "保存しました",
  "recovery.file_heading": "{site} の{name}の復旧コード",
  "recovery.left": "残りのコードは{count}個です。",
  "recovery.none_left": "コードがありません。パスワードを覚えているうちに作成してください。",
  "recovery.make": "新しいコードを作成",
  "recovery.make_question": "新しい復旧コードを作成しますか？",
  "recovery.make_text": "今あるコードは使えなくなります。",
  "recovery.forgot": "パスワードを忘れたとき",
  "recovery.forgot_text":
    "保管している復旧コードを1つ入力し、新しいパスワードを決めてください。ほかの端末はログアウトされます。",
  "recovery.code": "復旧コード",
  "recovery.submit": "設定してログイン",
  "recovery.no_code": "コードがないときは、管理者にパスワードの再設定を依頼してください。",
  "recovery.unsure":
    "サーバーから応答がなかったため、新しいパスワードがすでに設定されている可能性があります。まずそのパスワードでログインしてみてください。",
  "recovery.done": "新しいパスワードを設定しました。このコードは使用済みになりました。",
  "refusal.wrong_recovery_code": "名前か復旧コードが違うか、コードが使用済みです。",

  // Logins.
  "logins.heading": "ログイン中の端末",
  "logins.terminal": "ターミナル版クライアント",
  "logins.unknown": "不明な端末",
  "logins.current": "この端末",
  "logins.last": "最終利用：{time}ごろ",
  "logins.unused": "利用の記録なし",
  "logins.since": "{date}から",
  "logins.end": "ログアウト",
  "logins.end_question": "この端末をログアウトさせますか？",
  "logins.end_text":
    "<b>{device}</b>はただちにログアウトされます。心当たりがなければ、パスワードも変更してください。",
  "logins.ended": "その端末をログアウトさせました。",
  "refusal.no_such_login": "その端末はすでにログアウトしています。",

  // A player's own data.
  "player.own_data": "自分のデータをダウンロード",
  "player.own_data_detail": "このサイトが保存しているあなたの情報（JSON）",
} as const;
