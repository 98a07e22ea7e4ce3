#pragma once

#include "server/core/sweep.hpp"
#include "server/services/interfaces.hpp"

namespace othello::services {

/// Takes players' reports, and shows administrators those and their own log.
class ReportService final : public Service {
 public:
  explicit ReportService(Core& core);

  void handle(const protocol::MakeReport& request, const Caller& caller, Moment now);
  void handle(const protocol::ListReports& request, const Caller& caller, Moment now);
  void handle(const protocol::CloseReport& request, const Caller& caller, Moment now);
  void handle(const protocol::AskAdminLog& request, const Caller& caller, Moment now);

 private:
  void tick(Moment now) override;

  /// By address, since guests cost nothing.
  AddressRate made_;
  Sweep old_reports_;
  Sweep old_deeds_;
};

}  // namespace othello::services
