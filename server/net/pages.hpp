#pragma once

#include "server/net/http.hpp"
#include "server/net/site_files.hpp"
#include "server/runtime/runtime.hpp"
#include "server/services/site/site_service.hpp"

namespace othello::net {

/// The browser client's pages as this site's own: with its name, and with what search engines and chat
/// programs may learn of each.
class Pages {
 public:
  Pages(runtime::Runtime& runtime, SiteFiles files);

  /// `start` is the part of the path before `Request::rest`.
  void page(std::string_view start, const Request& request, const Respond& respond) const;
  /// For a path that no route has: its asset, or else the client with status 404, which then says so.
  Response other(const Request& request) const;

  Response manifest(const Request& request) const;
  Response robots(const Request& request) const;
  Response logo(const Request& request) const;
  /// The start position, for previews that show no game.
  Response general_picture(const Request& request) const;
  Response site_document(const Request& request) const;
  Response page_document(const Request& request) const;

 private:
  using Preview = services::SiteService::Preview;

  struct OwnPage {
    std::string title;
    /// A long page is too costly to write for every request.
    std::string document;
  };

  /// Only a page with a preview may be indexed.
  Response client(const std::string& path, const Request& request,
                  const std::optional<Preview>& preview) const;
  Response not_found(Request request) const;
  std::string head_of(const std::string& path, const Request& request, const Preview& preview) const;
  const OwnPage* own_page(std::string_view name) const;

  runtime::Runtime& runtime_;
  std::string name_;
  std::optional<SiteFiles::Logo> logo_;
  std::map<std::string, OwnPage> own_pages_;
  std::string document_;
  std::string manifest_;
  std::string general_picture_;
};

}  // namespace othello::net
