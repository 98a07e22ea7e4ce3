#include "server/net/pages.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "server/model/game/picture.hpp"
#include "server/net/api_steps.hpp"
#include "server/net/assets.hpp"
#include "server/runtime/services.hpp"

namespace othello::net {
namespace {

/// They are the same for everyone, and show nothing private.
constexpr auto public_pages = std::to_array<std::string_view>(
    {"/", "/rules", "/games", "/tournaments", "/clubs", "/leaderboard", "/league", "/puzzles"});

struct Sentences {
  std::string_view language;
  std::string_view of_site;
  std::string_view of_game;
};

constexpr auto sentences = std::to_array<Sentences>({
    {"en", "Play Othello with a friend in the browser.",
     "A game of Othello. Open the link to play or watch."},
    {"ja", "ブラウザで友達とオセロを対局しましょう。",
     "オセロの対局です。リンクを開くと対局または観戦できます。"},
    {"fr", "Jouez à Othello avec un ami dans le navigateur.",
     "Une partie d’Othello. Ouvrez le lien pour jouer ou regarder."},
    {"de", "Othello mit Freunden im Browser spielen.",
     "Eine Othello-Partie. Über den Link kann man mitspielen oder zuschauen."},
});

/// The address's `lang` comes first. Clients list their languages by preference, so weights need not be read.
const Sentences& sentences_for(const Request& request) {
  return *std::ranges::min_element(sentences, {}, [&](const Sentences& each) {
    return std::pair(request.query.find(fmt::format("lang={}", each.language)),
                     request.accept_language.find(each.language));
  });
}

/// For an element's text, or an attribute in double quotes.
std::string as_html(std::string text) {
  for (const auto& [sign, entity] : {std::pair{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}})
    boost::replace_all(text, sign, entity);
  return text;
}

std::string with_head(std::string_view asset, const std::string& head) {
  return boost::replace_first_copy(std::string(text_of_asset(asset)), "<title>Othello</title>", head);
}

std::optional<services::SiteService::Subject> subject_at(std::string_view start, std::string_view rest) {
  const auto code = protocol::GameCode::parse(take_until(rest, '/'));
  if (code && start == "/g/") return *code;
  if (code && start == "/t/") return protocol::TournamentCode(code->value());
  if (code && start == "/c/") return protocol::ClubCode(code->value());
  return std::nullopt;
}

}  // namespace

Pages::Pages(runtime::Runtime& runtime, SiteFiles files)
    : runtime_(runtime),
      name_(runtime.site().name.value_or("")),
      logo_(std::move(files.logo)),
      general_picture_(game::png_of(Game())) {
  const protocol::Site& site = runtime.site();
  const protocol::Features& features = site;
  protocol::SiteDocument document{features, name_, site.notice};
  if (logo_) document.logo = fmt::format("/logo?{:x}", std::hash<std::string>()(logo_->bytes));
  document.pages.assign(files.pages.begin(), files.pages.end());
  document_ = write(document);
  for (const auto& page : files.pages) own_pages_[page.page] = {page.title, write(page)};

  auto manifest = nlohmann::ordered_json::parse(text_of_asset("/manifest.webmanifest"));
  if (manifest["name"] != name_) manifest.erase("name_localized");
  manifest["name"] = manifest["short_name"] = name_;
  manifest_ = manifest.dump();
}

void Pages::page(std::string_view start, const Request& request, const Respond& respond) const {
  const std::string path = std::string(start) + request.rest;
  const auto subject = subject_at(start, request.rest);
  if (subject && start == "/g/" && request.rest.substr(8) == "/embed")
    return respond(serve_as("/embed.html", with_head("/embed.html", head_of(path, request, {})), request,
                            /*may_be_framed=*/true));
  const auto* own = start == "/about/" ? own_page(request.rest) : nullptr;
  if (start == "/about/" && own == nullptr) return respond(not_found(request));
  if (runtime_.site().is_closed) return respond(client(path, request, std::nullopt));

  // The page works without a preview, so it does not wait for a store that is in trouble.
  if (subject && runtime_.is_ready() && (start != "/c/" || runtime_.site().clubs)) {
    using Found = std::optional<Preview>;
    return runtime_.services().site.preview(
        *subject, api::requester_of(request),
        [this, path, request, respond](const Outcome<Found>& found, core::Moment /*now*/) {
          respond(client(path, request, found ? *found : Found()));
        });
  }
  std::optional<Preview> preview;
  if (std::ranges::count(public_pages, path) > 0) preview.emplace();
  if (own != nullptr) preview = {own->title};
  respond(client(path, request, preview));
}

Response Pages::client(const std::string& path, const Request& request,
                       const std::optional<Preview>& preview) const {
  std::string head = head_of(path, request, preview.value_or(Preview{}));
  if (!preview) head += R"(<meta name="robots" content="noindex">)";
  Response response = serve_as("/index.html", with_head("/index.html", head), request);
  response.headers.emplace_back("Vary", "Accept-Language");
  response.may_be_indexed = preview.has_value();
  return response;
}

std::string Pages::head_of(const std::string& path, const Request& request, const Preview& preview) const {
  const protocol::Site& site = runtime_.site();
  const Sentences& general = sentences_for(request);
  std::string_view description = preview.description;
  if (description.empty()) description = path.starts_with("/g/") ? general.of_game : general.of_site;
  const std::string picture =
      preview.game ? fmt::format("/api/v1/games/{}.png", preview.game->text()) : "/preview.png";
  return fmt::format(
      R"(<title>{tab}</title><meta name="description" content="{description}">)"
      R"(<meta property="og:site_name" content="{site}"><meta property="og:title" content="{title}">)"
      R"(<meta property="og:description" content="{description}"><meta property="og:image" content="{picture}">)"
      R"(<meta name="twitter:card" content="summary"><meta name="othello-site" content="{document}">)",
      fmt::arg("tab", as_html(preview.title.empty() ? name_ : preview.title + " · " + name_)),
      fmt::arg("title", as_html(preview.title.empty() ? name_ : preview.title)),
      fmt::arg("site", as_html(name_)), fmt::arg("description", as_html(std::string(description))),
      fmt::arg("picture", as_html(site_address(site.url, request) + picture)),
      fmt::arg("document", as_html(document_)));
}

Response Pages::other(const Request& request) const {
  Response response = serve_asset(request.rest, request);
  if (response.status != 404 || request.rest.starts_with("/assets/")) return response;
  return not_found(request);
}

Response Pages::not_found(Request request) const {
  request.if_none_match.clear();
  Response response = client({}, request, std::nullopt);
  response.status = 404;
  return response;
}

Response Pages::manifest(const Request& request) const {
  return serve_as("/manifest.webmanifest", manifest_, request);
}

/// Games' pages are not ruled out here: a crawler has to fetch one to learn that it may not be indexed.
Response Pages::robots(const Request& /*request*/) const {
  if (runtime_.site().is_closed) return {.body = "User-agent: *\nDisallow: /\n"};
  return {.body =
              "User-agent: *\nAllow: /api/v1/games/*.png$\nAllow: /api/v1/site\nDisallow: /api/\nDisallow: "
              "/ws\n"};
}

Response Pages::logo(const Request& /*request*/) const {
  if (!logo_) return {.status = 404, .body = "This site has no logo.\n"};
  // An SVG file can hold scripts.
  return {.content_type = logo_->content_type,
          .body = logo_->bytes,
          .cache_control = "public, max-age=86400",
          .headers = {{"Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'; sandbox"}}};
}

Response Pages::general_picture(const Request& /*request*/) const {
  return {.content_type = "image/png", .body = general_picture_, .cache_control = "public, max-age=86400"};
}

Response Pages::site_document(const Request& /*request*/) const {
  return api_response(document_);
}

Response Pages::page_document(const Request& request) const {
  const auto* page = own_page(request.rest);
  return page != nullptr ? api_response(page->document) : refusal_response(why::no_such_page());
}

const Pages::OwnPage* Pages::own_page(std::string_view name) const {
  const auto wanted = decoded(name);
  const auto found = own_pages_.find(wanted ? *wanted : "");
  return found == own_pages_.end() ? nullptr : &found->second;
}

}  // namespace othello::net
