import { lazy } from "../../ui/lazy";

export const ReportDialog = lazy(
  async () => (await import("../../shared/report/report-dialog")).ReportDialog,
  "report",
);
