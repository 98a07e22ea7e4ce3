import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { t } from "../../i18n/t";
import { profilePath } from "../../lib/paths";
import { connection } from "../../net/connection";
import type { ClubMember } from "../../net/messages";
import { tallyText } from "../../shared/tally";
import { ratingText } from "../../shared/words";
import { Icon } from "../../ui/icon";
import { lazy } from "../../ui/lazy";
import { Table } from "../../ui/table";
import { type KnownClub, mayActAsOwner, mayOrganise } from "./known-club";

const RoleDialog = lazy(async () => (await import("./role-dialog")).RoleDialog);

/** The club's own table, which also tells who is online. */
export function Members({ known }: { known: KnownClub }): JSX.Element {
  const { page } = known;
  const [editedId, setEditedId] = useState<string | null>(null);
  const edited = page.members.find(({ player }) => player.id === editedId);
  const me = connection.session.value.player?.id;
  const mayEdit = ({ player, role }: ClubMember): boolean =>
    role === "member"
      ? mayOrganise(known)
      : role === "organiser" && (mayActAsOwner(known) || player.id === me);
  const hasTools = page.members.some(mayEdit);

  function row(member: ClubMember): JSX.Element {
    const { player, role, online, tally, rank } = member;
    const organises = role === "owner" || role === "organiser";
    return (
      <tr key={player.id} class={player.id === me ? "own" : undefined}>
        <td>{rank ?? "–"}</td>
        <th scope="row">
          <a href={profilePath(player.name)}>
            <bdi>{player.name}</bdi>
          </a>
          <small class="remarks">
            {organises && t(`club.role.${role}`)}
            {organises && online && " · "}
            {online && <span class="online">{t("club.online")}</span>}
          </small>
        </th>
        <td>
          {rank !== null && player.member && (
            <>
              <b>{ratingText(player.member)}</b>{" "}
              <small class="remarks" title={t("club.tally")}>
                {tallyText(tally)}
              </small>
            </>
          )}
        </td>
        {hasTools && (
          <td class="tool">
            {mayEdit(member) && (
              <button
                type="button"
                class="quiet"
                aria-haspopup="dialog"
                aria-label={t("tournament.edit_name", { name: player.name })}
                onClick={() => setEditedId(player.id)}
              >
                <Icon name="pencil" />
              </button>
            )}
          </td>
        )}
      </tr>
    );
  }

  return (
    <section class="card stack" aria-label={t("club.members")}>
      <h2>
        {t("club.members")}{" "}
        <small>{t("club.online_count", { count: page.members.filter(({ online }) => online).length })}</small>
      </h2>
      <Table>
        <thead>
          <tr>
            <th scope="col">#</th>
            <th scope="col">{t("field.name")}</th>
            <th scope="col">{t("name.rating_column")}</th>
            {hasTools && (
              <th scope="col">
                <span class="unseen">{t("tournament.change")}</span>
              </th>
            )}
          </tr>
        </thead>
        <tbody>{page.members.map(row)}</tbody>
      </Table>
      <small>{t("club.table_text")}</small>
      {edited && <RoleDialog known={known} member={edited} onClose={() => setEditedId(null)} />}
    </section>
  );
}
