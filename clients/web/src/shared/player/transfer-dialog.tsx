import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { path } from "../../lib/router";
import { sentence } from "../../lib/text";
import { formatClock, type Instant, now, useCountdown } from "../../lib/time";
import { connection } from "../../net/connection";
import type { TransferCodeMessage } from "../../net/messages";
import { Dialog } from "../../ui/dialog";
import { ShareLink, siteAddress } from "../../ui/share-link";
import { readGameCode } from "../paths";

type Issued = TransferCodeMessage & { at: Instant };

export function TransferDialog({ onClose }: { onClose: () => void }): JSX.Element {
  const [issued, setIssued] = useState<Issued | null>(null);
  const [problem, setProblem] = useState<string | null>(null);
  useEffect(
    () =>
      connection.listen(
        (message) => message.type === "transfer_code" && setIssued({ ...message, at: now() }),
      ),
    [],
  );

  // Asked once, not on each connection: a new code would cancel the one being typed on the other device.
  async function issue(): Promise<void> {
    const reply = await connection.ask({ type: "transfer" });
    setProblem(reply.type === "error" ? sentence(reply.message) : null);
  }
  useEffect(() => void issue(), []);

  return (
    <Dialog title="Continue on another device" onClose={onClose}>
      {issued && <TransferCode issued={issued} />}
      {problem && (
        <p class="problem" role="alert">
          {problem}
        </p>
      )}
      <button type="button" onClick={issue}>
        Get a new code
      </button>
    </Dialog>
  );
}

function TransferCode({ issued }: { issued: Issued }): JSX.Element {
  const left = useCountdown(issued.expires_in_ms, issued.at);
  if (left === 0) return <p>The code has expired.</p>;
  const game = path.value.startsWith("/g/") && readGameCode(path.value);
  // Browsers send no fragment, so the code stays out of the logs of servers and proxies.
  const link = `${siteAddress()}/continue#${issued.code}${game ? `/${game}` : ""}`;
  return (
    <>
      <p>
        Open this link there, or enter the code at <b>{siteAddress().replace(/^https?:\/\//, "")}/continue</b>
        . Keep it to yourself: whoever uses it plays as you.
      </p>
      <ShareLink link={link} label="One-use link" code={issued.code}>
        Works once, for {formatClock(left)} more
      </ShareLink>
    </>
  );
}
