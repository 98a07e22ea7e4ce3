// The texts of notifications and of the installed site.
export default {
  "device.notifications": "通知",
  "device.notifications_detail": "サイトを閉じていても、この端末に知らせます",
  "device.switching_on": "オンにしています…",
  "device.kinds": "通知する内容",
  "device.kind.move": "自分の番",
  "device.kind.move_detail": "相手が打ったとき",
  "device.kind.reminders": "期限のお知らせ",
  "device.kind.reminders_detail": "時間切れの1日前と1時間前",
  "device.kind.challenges": "対局の申し込みと招待",
  "device.kind.challenges_detail": "対局や大会に誘われたとき",
  "device.kind.starts": "開始",
  "device.kind.starts_detail": "自分の対局やラウンドが始まったとき",
  "device.kind.ends": "結果",
  "device.kind.ends_detail": "自分の対局が終わったとき",
  "device.install.label": "アプリとしてインストール",
  "device.install.ios": "「共有」をタップし、「ホーム画面に追加」を選んでください。",
  "device.install.ios_player":
    "アプリで別のプレイヤーになる場合は、アプリでログインするか、ここで自分の名前をタップして「別の端末で続ける」を使ってください。",

  "device.obstacle.operator": "このサイトの運営者が通知を無効にしています。",
  "device.obstacle.http": "通知とインストールには HTTPS が必要ですが、このアドレスは HTTP です。",
  "device.obstacle.home_screen":
    "iPhone と iPad では、ホーム画面に追加したサイトだけが通知を送れます。「共有」から「ホーム画面に追加」を選び、そのアプリの設定で通知をオンにしてください。",
  "device.obstacle.browser":
    "このブラウザはサイトからの通知を受け取れません。バージョンが古いか、プライベートウィンドウの可能性があります。",
  "device.obstacle.second_guest":
    "このタブは2人目のゲストとして対局しています。通知を受け取れるのは、このブラウザの1人目のプレイヤーだけです。",
  "device.obstacle.denied":
    "このサイトからの通知はブロックされています。ブラウザまたは端末の設定で許可できます。",
  "device.obstacle.no_player": "サイトに入れるようになると設定できます。",
  "device.problem.not_allowed":
    "通知が許可されませんでした。もう一度試して、ブラウザの確認で許可してください。",
  "device.problem.unreachable":
    "ブラウザがプッシュサービスに接続できないため、通知は届きません。ファイアウォール、プライベートウィンドウ、ブラウザの設定が原因の可能性があります。",

  "device.offer.move": "自分の番になったら通知を受け取りますか？",
  "device.offer.start": "対局が始まったときと自分の番になったときに、通知を受け取りますか？",
  "device.offer.accept": "受け取る",
  "device.offer.decline": "今はしない",
  "device.offer.accepted": "通知をオンにしました。設定で変更できます。",
  "device.offer.declined": "通知は設定からオンにできます。",

  "device.leave.question": "通知を開きますか？",
  "device.leave.game": "ここでは対局が進行中です。ほかのページに移っても対局は続きます。",
  "device.leave.page": "このページを離れるため、送信していない内容は失われます。",
  "device.leave.go": "開く",
  "device.leave.stay": "ここに残る",

  "device.push.news": "新しいお知らせがあります。",
  "device.push.your_move": "あなたの番です",
  "device.push.their_move": "相手の番です",
  "device.push.played": "{name}が{square}に打ちました。",
  "device.push.waiting": "{name}があなたの着手を待っています。",
  "device.push.day_left": "着手の期限まで1日を切りました",
  "device.push.hour_left": "着手の期限まで1時間を切りました",
  "device.push.challenge": "対局の申し込み",
  "device.push.challenged": "{name}から対局の申し込みです。",
  "device.push.invitation": "この大会に招待されました。",
  "device.push.begun": "{name}との対局が始まりました",
  "device.push.round_begun": "{round}回戦が始まりました。",
  "device.push.tournament_begun": "大会が始まりました。",
  "device.push.ended": "{name}との対局が終わりました。",
  "device.push.nobody_joined": "あなたの対局には参加者がいませんでした。",

  "device.offline.title": "接続できません",
  "device.offline.text":
    "端末がオフラインか、サイトが停止しています。接続が戻ると、ページは自動的に表示されます。",
  "device.offline.retry": "再試行",
} as const;
