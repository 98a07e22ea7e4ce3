// The texts of the operator's pages and of embedded games.
export default {
  "about.loading": "読み込み中…",
  "about.not_loaded": "ページを読み込めませんでした",
  "about.retry": "もう一度試す",
  "refusal.no_such_page": "このサイトにそのページはありません。",
  "share.embed": "埋め込む",
  "share.embed_text":
    "ウェブページに貼り付けると、対局がリアルタイムで表示されます。チャットは表示されません。",
  "share.embed_private":
    "この対局は非公開です。貼り付けたページを見た人は誰でも、この対局を開いて観戦し、チャットも読めるようになります。",
  "share.embed_code": "ウェブページ用のコード",
  "share.embed_copy": "コードをコピー",
  "share.embed_not_copied": "コピーできませんでした。コードは選択されているので、手動でコピーしてください。",
  "share.embed_title": "オセロの対局",
  "embed.open": "{site}で開く",
  "embed.move": "全{total}手中{number}手目",
  "embed.waiting": "この対局はまだ始まっていません。",
  "embed.cancelled": "この対局は開始前に中止されました。",
  "embed.unknown": "この対局は見つかりません。",
  "embed.closed": "このサイトの対局は会員だけが見られます。",
  "embed.refused": "この対局はここには表示できません。",
  "embed.unreachable": "現在、対局を読み込めません。再試行しています…",
};
