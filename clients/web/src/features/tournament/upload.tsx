import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { fetchJson } from "../../net/http";
import type { ErrorMessage } from "../../net/messages";
import { explain, type Problem } from "../../net/problems";
import { EncodingMenu } from "../../shared/encoding-menu";
import { ProblemNote } from "../../ui/submission";

export function FileButton({
  label,
  multiple,
  onChoose,
}: {
  label: string;
  multiple?: boolean;
  onChoose: (files: File[]) => void;
}): JSX.Element {
  function choose({ currentTarget: input }: JSX.TargetedEvent<HTMLInputElement>): void {
    const files = [...(input.files ?? [])];
    // Or choosing the same file again, once it is corrected, would be no change.
    input.value = "";
    if (files.length > 0) onChoose(files);
  }
  return (
    <label class="button file-button">
      {label}
      <input type="file" multiple={multiple} onChange={choose} />
    </label>
  );
}

export const Remarks = ({ remarks }: { remarks: ErrorMessage[] }): JSX.Element | null =>
  remarks.length > 0 ? (
    <div class="note problems">
      {remarks.map((remark, index) => (
        <p key={index}>{explain(remark)}</p>
      ))}
    </div>
  ) : null;

interface UploadProps<Answer> {
  route: string;
  file: File;
  onDone: () => void;
  children: (answer: Answer) => JSX.Element | null;
}

/** Sends a file, asks for its encoding if need be, and shows what came of it. */
export function Upload<Answer extends { notes: ErrorMessage[] }>({
  route,
  file,
  onDone,
  children,
}: UploadProps<Answer>): JSX.Element {
  const [encoding, setEncoding] = useState("");
  const [outcome, setOutcome] = useState<{ answer?: Answer; failure?: Problem } | null>(null);
  useEffect(() => {
    let timer = 0;
    async function send(): Promise<void> {
      try {
        setOutcome({
          answer: await fetchJson<Answer>(`import/${route}?encoding=${encoding}`, {
            method: "POST",
            body: file,
          }),
        });
        onDone();
      } catch (error) {
        const failure = error as Error & Partial<ErrorMessage>;
        // A club's history may be more files than the server takes at once.
        if (failure.code === "rate_limited") timer = setTimeout(send, (failure.retry_after_ms ?? 0) + 2000);
        else setOutcome({ failure });
      }
    }
    setOutcome(null);
    send();
    return () => clearTimeout(timer);
  }, [file, encoding]);

  if (!outcome) return <i class="spinner" />;
  const { answer, failure = null } = outcome;
  if (failure?.reason === "undecodable") return <EncodingMenu file={file} onChoose={setEncoding} />;
  return (
    <>
      {answer && children(answer)}
      <Remarks remarks={answer?.notes ?? []} />
      <ProblemNote problem={failure} />
    </>
  );
}
