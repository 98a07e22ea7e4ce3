#include "server/app/site_files.hpp"

#include <cstring>
#include <iostream>

#include <md4c-html.h>

#include "engine/text/ascii.hpp"
#include "engine/text/unicode.hpp"
#include "protocol/text.hpp"
#include "server/app/small_file.hpp"

namespace othello::app {
namespace {

constexpr std::size_t largest_site_file = std::size_t{256} * 1024;
constexpr std::size_t most_pages = 20;

net::SiteFiles::Logo logo_in(const std::filesystem::path& file) {
  struct Kind {
    std::string_view ending;
    std::string_view content_type;
    std::string_view signature;
  };
  constexpr auto kinds = std::to_array<Kind>({{".svg", "image/svg+xml", "<svg"},
                                              {".png", "image/png", "\x89PNG"},
                                              {".jpg", "image/jpeg", "\xff\xd8\xff"},
                                              {".jpeg", "image/jpeg", "\xff\xd8\xff"},
                                              {".webp", "image/webp", "WEBP"}});
  const auto* kind = std::ranges::find(kinds, lower_case(file.extension().string()), &Kind::ending);
  if (kind == kinds.end())
    throw BadSetting(fmt::format("the logo {} must be an .svg, .png, .jpg or .webp file", file.string()));
  std::string bytes = bytes_in(file, "the logo", largest_site_file);
  if (bytes.find(kind->signature) == std::string::npos)
    throw BadSetting(fmt::format("the logo {} is not a {} picture", file.string(), kind->ending));
  return {kind->content_type, std::move(bytes)};
}

/// HTML in it is shown as text.
std::string html_of(std::string_view markdown) {
  const auto append = [](const MD_CHAR* text, MD_SIZE size, void* html) {
    static_cast<std::string*>(html)->append(text, size);
  };
  constexpr unsigned dialect = MD_FLAG_NOHTML | MD_FLAG_TABLES | MD_FLAG_PERMISSIVEAUTOLINKS;
  std::string html;
  if (md_html(markdown.data(), static_cast<MD_SIZE>(markdown.size()), append, &html, dialect, 0) != 0)
    throw std::bad_alloc();
  return html;
}

/// A number and a dash in front only give the page its place.
std::string page_name_of(const std::filesystem::path& file) {
  std::string name = lower_case(file.stem().string());
  if (const auto end = name.find_first_not_of("0123456789");
      end > 0 && end < name.size() - 1 && name[end] == '-')
    name.erase(0, end + 1);
  if (!std::ranges::all_of(
          name, [](char sign) { return is_letter(sign) || is_digit(sign) || sign == '-' || sign == '_'; }))
    throw BadSetting(fmt::format("{}: a page's name becomes its address, so use only a-z, digits, - and _",
                                 printable(file.string())));
  return name;
}

protocol::SitePageDocument page_in(const std::filesystem::path& file) try {
  const std::string text = text_in(file, "the page", largest_site_file);
  const std::string_view whole = trimmed(text);
  const std::string_view heading = whole.substr(0, whole.find_first_of("\r\n"));
  const std::string title =
      protocol::clean_title(heading.starts_with('#') ? trimmed(after_any(heading, "#")) : "");
  return {{page_name_of(file), title}, html_of(whole.substr(heading.size()))};
} catch (const protocol::Refusal&) {
  throw BadSetting(
      fmt::format("{} must begin with a title of up to 60 characters, such as: # Privacy", file.string()));
}

std::vector<protocol::SitePageDocument> pages_in(const std::filesystem::path& folder) {
  std::error_code error;
  const std::filesystem::directory_iterator entries(folder, error);
  if (error)
    throw BadSetting(fmt::format("cannot read the folder of pages {}: {}", folder.string(), error.message()));
  std::vector<std::filesystem::path> files(begin(entries), end(entries));
  std::ranges::sort(
      files, [](const auto& one, const auto& other) { return ::strverscmp(one.c_str(), other.c_str()) < 0; });
  std::vector<protocol::SitePageDocument> pages;
  for (const auto& file : files) {
    if (file.filename().string().starts_with('.')) continue;
    if (lower_case(file.extension().string()) != ".md") {
      std::cerr << "othello-server: " << printable(file.string())
                << " is no page, since its name does not end in .md\n";
      continue;
    }
    if (pages.size() == most_pages)
      throw BadSetting(fmt::format("{} has more than {} pages", folder.string(), most_pages));
    const std::string& name = pages.emplace_back(page_in(file)).page;
    if (std::ranges::count(pages, name, &protocol::SitePageDocument::page) > 1)
      throw BadSetting(fmt::format("{} has two pages called {}", folder.string(), name));
  }
  return pages;
}

}  // namespace

net::SiteFiles read_site_files(const Settings& settings) {
  net::SiteFiles files;
  if (!settings.site_logo.empty()) files.logo = logo_in(settings.site_logo);
  if (!settings.site_pages.empty()) files.pages = pages_in(settings.site_pages);
  return files;
}

}  // namespace othello::app
