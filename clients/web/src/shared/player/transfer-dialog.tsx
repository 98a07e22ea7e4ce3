import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { formatClock } from "../../i18n/format";
import { rich, t } from "../../i18n/t";
import { type Instant, now, useCountdown } from "../../lib/time";
import { connection, type Refusal } from "../../net/connection";
import type { TransferCodeMessage } from "../../net/messages";
import { Dialog } from "../../ui/dialog";
import { ShareLink, siteAddress } from "../../ui/share-link";
import { useSubmission } from "../../ui/submission";
import { gameOnScreen } from "../followed-games";

type Issued = TransferCodeMessage & { at: Instant };

export function TransferDialog({ onClose }: { onClose: () => void }): JSX.Element {
  const [issued, setIssued] = useState<Issued | null>(null);
  const [news, setNews] = useState("");

  // Asked once, not on each connection: a new code would cancel the one being typed on the other device.
  async function issue(): Promise<Refusal | null> {
    const reply = await connection.query({ type: "transfer" }, "transfer_code");
    if (reply.type === "error") return reply;
    setIssued({ ...reply, at: now() });
    setNews("");
    return null;
  }
  const { run, problem } = useSubmission(issue);

  useEffect(() => {
    run(issue);
    return connection.listen((message) => {
      if (message.type === "welcome") setNews(t("player.transfer_doubtful"));
      if (message.type !== "transfer_ended") return;
      setIssued(null);
      setNews(message.used ? t("player.transfer_used") : t("player.transfer_ended"));
    });
  }, []);

  return (
    <Dialog title={t("player.transfer")} onClose={onClose}>
      {issued && <TransferCode issued={issued} />}
      <p role="status" class={news ? "prompt" : "unseen"}>
        {news}
      </p>
      {problem}
      <button type="button" onClick={() => run(issue)}>
        {t("player.new_code")}
      </button>
    </Dialog>
  );
}

function TransferCode({ issued }: { issued: Issued }): JSX.Element {
  const left = useCountdown(issued.expires_in_ms, issued.at);
  if (left === 0) return <p>{t("player.transfer_expired")}</p>;
  const game = gameOnScreen.value;
  // Browsers send no fragment, so the code stays out of the logs of servers and proxies.
  const link = `${siteAddress()}/continue#${issued.code}${game ? `/${game}` : ""}`;
  return (
    <>
      <p>
        {rich("player.transfer_text", { address: `${siteAddress().replace(/^https?:\/\//, "")}/continue` })}
      </p>
      <ShareLink link={link} label={t("player.transfer_link")} code={issued.code}>
        {t("player.transfer_time", { time: formatClock(left) })}
      </ShareLink>
    </>
  );
}
