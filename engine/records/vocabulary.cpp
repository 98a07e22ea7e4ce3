#include "engine/records/vocabulary.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "engine/text/ascii.hpp"
#include "engine/text/unicode.hpp"

namespace othello::records {
namespace {

/// In lower case and without accents. Compounds of them, such as Spielername or 黒の手番, need no entry.
// clang-format off
constexpr auto vocabulary = std::to_array<std::pair<Term, std::string_view>>({
    {Term::black,   "black noir noirs noires schwarz schwarze schwarzer negro negros negra negras btm 黒 黒番 黒先 先手"},
    {Term::white,   "white blanc blancs blanches weiss weisse weisser blanco blancos blanca blancas wtm 白 白番 白先 後手"},
    {Term::pass,    "pass passes passed passe passent passt passen paso pasa pasan パス ぱす"},
    {Term::turn,    "move ply play plays turn side next coup trait tour joue jouent jouer zug zieht spielt jugada juega juegan "
                    "mueve mueven turno 手 手目 手番 着手 番 次"},
    {Term::moves,   "moves movelist transcript transcription notation kifu coups zuge zuege zugfolge jugadas "
                    "movimientos notacion 棋譜 手順"},
    {Term::opening, "opening ouverture eroffnung eroeffnung apertura 定石 序盤"},
    {Term::result,  "result score discs disks outcome resultat pions ergebnis endstand steine resultado marcador fichas "
                    "結果 スコア 石 石数 勝敗"},
    {Term::margin,  "margin ecart differenz diferencia 石差"},
    {Term::ending,  "termination ending reason raison grund motivo 終局 理由"},
    {Term::wins,    "win wins won winner gagne gagnent gagnant vainqueur victoire gewinnt gewinner sieg siegt sieger "
                    "gana ganan ganador victoria 勝 勝ち 勝者 勝利"},
    {Term::loses,   "loses lost loss forfeit forfeits perd perdent perdu verliert verloren pierde pierden 負 負け"},
    {Term::resigns, "resign resigns resigned resignation abandon abandonne abandonnent aufgabe aufgegeben gibt abandona "
                    "abandonan abandono rinde rinden 投了"},
    {Term::time,    "time timeout clock timestamp temps heure horodateur zeit uhrzeit zeitstempel tiempo hora 時間 時間切れ 時刻"},
    {Term::draw,    "draw drawn tie nul nulle egalite remis unentschieden empate tablas 引き分け 引分"},
    {Term::round,   "round rd ronde tour runde ronda ラウンド 回戦"},
    {Term::event,   "event tournament competition tournoi evenement turnier veranstaltung torneo evento 大会 大会名 棋戦"},
    {Term::site,    "site venue location lieu ort lugar 場所 会場"},
    {Term::date,    "date datum fecha 日付 日時 年月日 対局日 開催日"},
    {Term::year,    "year annee jahr ano 年"},
    {Term::notes,   "note notes comment comments memo remark remarks commentaire remarque remarques kommentar bemerkung "
                    "notiz nota notas comentario メモ 備考 コメント"},
    {Term::name,    "name names nom noms namen nombre nombres naam nome 名前 名"},
    {Term::given,   "first given forename prenom prenoms vorname vornamen voornaam pila 名 full complet completo 氏名 姓名"},
    {Term::family,  "last family surname famille nachname familienname zuname achternaam apellido apellidos 姓 名字 苗字 "
                    "full complet completo 氏名 姓名"},
    {Term::player,  "player players participant participants entrant entrants student guest joueur joueurs joueuse eleve "
                    "spieler spielerin teilnehmer teilnehmerin schuler jugador jugadora jugadores participante alumno "
                    "選手 選手名 参加者 参加者名 対局者 プレイヤー プレーヤー"},
    {Term::versus,  "vs versus contre gegen contra"},
    {Term::account, "account member compte membre konto mitglied cuenta miembro アカウント"},
    {Term::rating,  "rating wofrating rtg elo cote wertung wertungszahl dwz spielstarke puntuacion レーティング レート "
                    "ranking classement clasificacion"},
    {Term::rank,    "rank seed seeding place position pos no nr num number rang numero platz nummer setzliste puesto "
                    "posicion 順位 番号 シード ranking classement clasificacion"},
    {Term::total,   "total totals totaux totales sum average moyenne summe gesamt insgesamt durchschnitt promedio "
                    "合計 総計 計 平均 以上"},
    {Term::heading, "open cup championship league night list roster championnat coupe soiree liste meisterschaft pokal "
                    "abend campeonato copa lista 選手権 名簿 一覧"},
    {Term::unrated, "unrated unr nr na none new unknown aucun nouveau nc keine ohne neu ninguno sin nuevo なし 無し 不明"},
    {Term::other,   "id club team school class city country nation email mail phone tel fee paid age birth born zip postcode "
                    "room table seat salle zimmer tisch mesa address parent guardian user username points pts brightwell withdrawn change diff count length "
                    "equipe ecole ville pays courriel telephone naissance licence adresse verein mannschaft schule stadt land "
                    "telefon gebuhr startgeld alter geburt jahrgang plz punkte anzahl equipo escuela ciudad pais correo "
                    "telefono cuota edad nacimiento puntos 所属 学校 住所 国 メール 電話 参加費 年齢 生年 段位 級 勝点 手数 "
                    "ふりがな フリガナ カナ"},
    {Term::filler,  "s the of to and is has by on at in your game final a au en sur hat se por aux de du des d le la les l et votre partie am ist "
                    "auf der und ihr dein spiel del el las y tu su partida の は で さん お 第 対 対局"},
});
// clang-format on

constexpr std::uint64_t bit_of(Term term) {
  return std::uint64_t{1} << static_cast<unsigned>(term);
}

std::uint64_t bits_of(std::initializer_list<Term> terms) {
  std::uint64_t bits = 0;
  for (const Term term : terms) bits |= bit_of(term);
  return bits;
}

/// Takes the longest known word off the start of `text`, and gives its terms; 0 if there is none.
std::uint64_t take_known(std::string_view& text) {
  static const auto known = [] {
    std::map<std::string_view, std::uint64_t> terms;
    for (auto [term, list] : vocabulary) {
      while (!list.empty()) terms[take_until(list, ' ')] |= bit_of(term);
    }
    return terms;
  }();
  // The nearest word below is that one, or else shares with `text` all that such a word could.
  for (std::string_view start = text; !start.empty();) {
    const auto above = known.upper_bound(start);
    if (above == known.begin()) break;
    const auto& [word, terms] = *std::prev(above);
    if (start.starts_with(word)) {
      text.remove_prefix(word.size());
      return terms;
    }
    start = start.substr(0, std::ranges::mismatch(start, word).in1 - start.begin());
  }
  return 0;
}

bool starts_wide(std::string_view text) {
  return !text.empty() && static_cast<unsigned char>(text[0]) >= 0xE0;
}

void add_terms(Wording& wording, std::uint64_t terms) {
  wording.terms |= terms;
  if (!wording.color && wording.has_one_color())
    wording.color = wording.has(Term::black) ? Color::black : Color::white;
}

/// Japanese has no spaces, so its known words count wherever they stand.
void add_japanese(Wording& wording, std::string_view run) {
  for (bool follows_unknown = false; !run.empty();) {
    const std::uint64_t terms = take_known(run);
    add_terms(wording, terms);
    if (!std::exchange(follows_unknown, terms == 0) && terms == 0) ++wording.unknown_words;
    if (terms == 0) run.remove_prefix(std::min<std::size_t>(3, run.size()));
  }
}

/// Short words make no compounds, or Noel would be one. The s of Vereinsname does.
void add_latin(Wording& wording, std::string_view word) {
  std::uint64_t all = 0;
  for (std::string_view rest = word; !rest.empty();) {
    const std::string_view before = rest;
    const std::uint64_t terms = take_known(rest);
    const std::size_t size = before.size() - rest.size();
    if (terms == 0 || (size < 3 && size < word.size() && (all == 0 || before[0] != 's'))) {
      ++wording.unknown_words;
      return;
    }
    all |= terms;
  }
  add_terms(wording, all);
}

/// 0 for a character that stays as it is.
char ascii_like(CodePoint point) {
  constexpr auto likes = std::to_array<std::pair<char, std::u32string_view>>({
      {'-', U"‐‒–—―−─━═"},
      {',', U"、"},
      {'.', U"。・·•□🟩"},
      {'>', U"→⇒"},
      {'/', U"⁄"},
      {'[', U"「【"},
      {']', U"」】"},
      {'X', U"●⚫×▲"},
      {'O', U"○◯〇⚪△"},
      {'|', U"│┃║"},
      {'\'', U"‘’"},
      {'"', U"“”"},
      {' ', U"°"},
  });
  for (const auto& [like, signs] : likes) {
    if (signs.find(static_cast<char32_t>(point)) != std::u32string_view::npos) return like;
  }
  const bool is_a_joint_of_borders = point >= 0x2500 && point < 0x2580;
  return is_a_joint_of_borders ? '+' : '\0';
}

/// For the text before a row's digit. Japanese keyboards give あ and え where the columns a and e are typed.
void mend_column(CodePoints& points) {
  if (points.empty() || (points.size() > 1 && points.end()[-2] >= 0x80)) return;
  if (points.back() == U'あ') points.back() = 'a';
  if (points.back() == U'え') points.back() = 'e';
}

}  // namespace

std::string plain_text(std::string_view text) {
  if (is_ascii(text)) return std::string(text);
  CodePoints points;
  for (const CodePoint point : code_points(nfkc(text))) {
    if (point >= '1' && point <= '8') mend_column(points);
    // Japanese keyboards give the sign for a long vowel where a dash is typed.
    const bool is_dash = point == U'ー' && (points.empty() || points.back() < 0x80);
    const bool is_of_an_alphabet = point < 0x80 || (point > 0xFF && point < 0x2000);
    const char like = is_of_an_alphabet ? '\0' : ascii_like(is_dash ? U'—' : point);
    const bool is_invisible = point == 0x200B || point == 0xFE0F || point == 0xFEFF;
    if (!is_invisible) points.push_back(like != 0 ? like : point);
  }
  return utf8_of(points);
}

bool Wording::has_any(std::initializer_list<Term> wanted) const {
  return (terms & bits_of(wanted)) != 0;
}

bool Wording::keeps_to(std::initializer_list<Term> allowed) const {
  return (terms & ~bits_of(allowed) & ~bit_of(Term::filler)) == 0;
}

std::string_view leading_word(std::string_view text) {
  const bool is_wide = starts_wide(text);
  std::size_t size = 0;
  for (; size < text.size(); ++size) {
    const auto byte = static_cast<unsigned char>(text[size]);
    const bool continues_character = byte >= 0x80 && byte < 0xC0;
    const bool is_of_script = is_wide ? byte >= 0xE0 : is_letter(text[size]) || (byte >= 0xC0 && byte < 0xE0);
    if (!continues_character && !is_of_script) break;
  }
  return text.substr(0, size);
}

Wording wording_of(std::string_view text) {
  Wording wording;
  const std::string bare = without_case_or_accents(text);
  for (std::string_view rest = bare; !rest.empty();) {
    const std::string_view word = leading_word(rest);
    if (starts_wide(word)) {
      add_japanese(wording, word);
    } else {
      add_latin(wording, word);
    }
    rest.remove_prefix(std::max<std::size_t>(word.size(), 1));
  }
  return wording;
}

}  // namespace othello::records
