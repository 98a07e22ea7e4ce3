// The dialogs that the director of any kind of tournament has.
import { lazy } from "../../ui/lazy";

export const MemberDialog = lazy(async () => (await import("./member-dialog")).MemberDialog, "club");
export const SettingsDialog = lazy(
  async () => (await import("./settings-dialog")).SettingsDialog,
  "event",
  "organise",
  "when",
);
export const StaffDialog = lazy(async () => (await import("./staff-dialog")).StaffDialog, "staff", "share");
