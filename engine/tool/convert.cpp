#include "engine/tool/convert.hpp"

#include <iostream>
#include <system_error>

#include "engine/records/file.hpp"

namespace othello::tool {

bool convert(const std::vector<std::string>& files, records::Style style) {
  long converted = 0;
  long problems = 0;
  for (const std::string& path : files) {
    try {
      records::File file(path);
      for (auto entry = file.next(); entry && std::cout; entry = file.next()) {
        if (const auto* record = std::get_if<records::Record>(&*entry)) {
          std::cout << write(*record, style);
          ++converted;
        } else {
          std::cerr << file.describe(std::get<records::Problem>(*entry)) + "\n";
          ++problems;
        }
      }
    } catch (const std::system_error& unopened) {
      std::cerr << unopened.what() << '\n';
      ++problems;
    }
  }
  if (!std::cout.flush()) throw std::runtime_error("the output cannot be written");
  if (problems > 0 && converted > 0)
    std::cerr << "Games converted: " << converted << ". Not converted: " << problems << ".\n";
  return problems == 0;
}

}  // namespace othello::tool
