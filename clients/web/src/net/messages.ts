// biome-ignore-all format: generated from protocol/schema.json by `npm run types`; do not edit

export type ClientMessage = HelloRequest | RenameRequest | TransferRequest | ListGamesRequest | PingRequest | CreateRequest | JoinRequest | WatchRequest | LeaveRequest | MoveRequest | ResignRequest | AbortRequest | ClaimRequest | OfferRequest | AcceptRequest | DeclineRequest | ChatRequest | WatchLobbyRequest | LeaveLobbyRequest | ReviewRequest | CancelReviewRequest | EvaluateRequest | CancelEvaluationRequest | ChangePasswordRequest | LogOutRequest | DeleteAccountRequest | AdoptGuestRequest | HideChatRequest | ListBotsRequest | CreateBotRequest | RenewBotTokenRequest | DeleteBotRequest | FindPlayersRequest | ModerateRequest | ResetPasswordRequest | SetAccessRequest | CreateInvitationRequest | ListLoginsRequest | NewRecoveryCodesRequest | ReportRequest | ListReportsRequest | CloseReportRequest | AdminLogRequest | ProfileRequest | LeaderboardRequest | SeekRequest | CancelSeekRequest | ChallengeRequest | AcceptChallengeRequest | DeclineChallengeRequest | ListChallengesRequest | CreateTournamentRequest | ListTournamentsRequest | WatchTournamentRequest | LeaveTournamentRequest | RoundRequest | EnterRequest | WithdrawRequest | AddEntrantsRequest | DirectTournamentRequest | SetResultRequest | RestartBoardRequest | ConditionalMovesRequest | VacationRequest | FocusRequest | FocusGameRequest | SubscribePushRequest | UnsubscribePushRequest | ExploreRequest | SearchLibraryRequest | PuzzleRequest | FinishPuzzleRequest | StatisticsRequest | ChangeTournamentRequest | EditEntrantRequest | DraftRequest | SetStaffRequest | StaffRequest | TournamentKeyRequest | ReportResultRequest | SetMovesRequest | TournamentLogRequest | FindEntrantsRequest | StandingsRequest | ScorecardRequest | BotLossesRequest | CreateClubRequest | ListClubsRequest | ClubRequest | ChangeClubRequest | JoinClubRequest | LeaveClubRequest | DeleteClubRequest | SetClubRoleRequest | EndSeriesRequest | SeasonRequest | SetSeasonRequest | DeleteSeasonRequest | RatingFileRequest;

export type ServerMessage = WelcomeMessage | JoinedMessage | OkMessage | ErrorMessage | StateMessage | RoomMessage | OfferEndedMessage | GameStartedMessage | RenamedMessage | TransferCodeMessage | TransferEndedMessage | ChatMessage | ChatHistoryMessage | LobbyMessage | GamesMessage | ReviewMessage | EvaluationMessage | AccountMessage | BotsMessage | BotTokenMessage | PlayersMessage | NewPasswordMessage | InvitationMessage | AccessMessage | LoginsMessage | RecoveryCodesMessage | ReportsMessage | AdminLogMessage | ProfileMessage | LeaderboardMessage | SeekingMessage | ChallengeMessage | TournamentMessage | RoundMessage | TournamentsMessage | ConditionalMovesMessage | VacationMessage | ExplorerMessage | LibraryGamesMessage | PuzzleMessage | PuzzleResultMessage | StatisticsMessage | StaffMessage | TournamentKeyMessage | TournamentLogMessage | FoundEntrantsMessage | StandingsMessage | ArenaPlaceMessage | ScorecardMessage | BotLossesMessage | ClubsMessage | ClubMessage | SeasonMessage | RatingFileMessage;

export type RequestId = number | string;

export type GameCode = string;

export type Color = "white" | "black";

export type Square = string;

export type Board = string;

export type Position = string;

export type Name = string;

export type ChatText = string;

export type Status = "waiting" | "playing" | "finished" | "aborted";

export type OfferKind = "draw" | "takeback" | "rematch";

export type Channel = "players" | "spectators" | "all";

export type Reason = "wipeout" | "board_full" | "blocked" | "resignation" | "timeout" | "abandonment" | "agreement" | "forfeit" | "adjudication";

export type ErrorCode = "bad_message" | "unsupported_protocol" | "hello_required" | "bad_token" | "no_such_game" | "game_full" | "not_a_player" | "game_not_started" | "game_over" | "stale_move" | "not_your_turn" | "illegal_move" | "not_allowed" | "too_many_offers" | "rate_limited" | "unavailable" | "name_taken" | "bad_login" | "no_such_player" | "members_only" | "forbidden" | "banned" | "no_such_tournament" | "not_found";

export type Counts = {
  black: number;
  white: number;
};

export type Score = number;

export type Level = number;

export type TimeControl = {
  initial_ms: number;
  increment_ms?: number;
  per_move?: boolean;
};

export type ClockReading = {
  black_ms: number;
  white_ms: number;
  running: Color | null;
  deadline?: number;
};

export type Offers = {
  draw: Color | null;
  takeback: Color | null;
  rematch: Color | null;
};

export type Player = {
  id: string;
  name: Name;
  member?: Membership;
};

export type Seat = {
  id: string;
  name: Name;
  connected: boolean;
  member?: Membership;
  vacation_until?: number;
};

export type Settings = {
  first: Color;
  clock: TimeControl | null;
  position: Position | null;
  public: boolean;
  computer: Level | null;
  balanced: boolean;
  opening_plies: number;
  rated: boolean;
  tournament: TournamentCode | null;
  chat: boolean;
};

export type Result = {
  winner: Color | null;
  reason: Reason;
  score: Counts;
};

export type Summary = {
  game: GameCode;
  status: Status;
  players: {
    black: Player | null;
    white: Player | null;
  };
  settings: Settings;
  board: Board;
  turn: Color | null;
  ply: number;
  discs: Counts;
  result: Result | null;
  updated_at: number;
  rating_changes: RatingChanges | null;
  clock?: ClockReading;
  offers?: Offers;
};

export type ChatLine = {
  channel: Channel;
  from: Player;
  text: ChatText;
};

export type MoveScore = {
  square: Square;
  score: Score;
};

export type Turn = {
  ply: number;
  color: Color;
  square: Square;
  best: Square;
  score: Score;
  lost: number;
  exact: boolean;
  turning_point: boolean;
  decisive: boolean;
  drawn: boolean;
};

export type PlayerId = string;

export type ChallengeId = string;

export type Password = string;

export type Membership = {
  rating: number;
  provisional: boolean;
  bot: boolean;
  owner?: PlayerId;
  slow?: {
    rating: number;
    provisional: boolean;
  };
};

export type Standing = {
  admin: boolean;
  muted: boolean;
  hidden: PlayerId[];
  muted_until?: number;
};

export type RatingChange = {
  before: number;
  after: number;
};

export type RatingChanges = {
  black: RatingChange;
  white: RatingChange;
};

export type Terms = {
  first: Color;
  clock: TimeControl | null;
  balanced: boolean;
  rated: boolean;
};

export type Tally = {
  wins: number;
  draws: number;
  losses: number;
};

export type RatingPoint = {
  at: number;
  rating: number;
};

export type Leader = {
  player: Player;
  tally: Tally;
  online: boolean;
  over_the_board?: {
    rating: number;
    provisional: boolean;
  };
  rank: number;
  deviation: number;
};

export type Dossier = {
  player: Player;
  admin: boolean;
  muted: boolean;
  banned: boolean;
  online: boolean;
  muted_until?: number;
  banned_until?: number;
};

export type Countdown = {
  by: Color;
  in_ms: number;
};

export type TournamentCode = string;

export type Title = string;

export type System = "swiss" | "round_robin" | "double_round_robin" | "arena" | "league";

export type RosterLine = {
  name: string;
  rating?: number | null;
  wof_id?: number | null;
  country?: string | null;
  club?: string | null;
  family_name?: string | null;
  given_name?: string | null;
};

export type TournamentSettings = {
  system: System;
  rounds: number;
  terms: Terms;
  public: boolean;
  chat: boolean;
  bots: boolean;
  over_the_board: boolean;
  first_move_ms: number;
  break_ms: number;
  brightwell: number;
  all_at_once?: true;
  drafts?: boolean;
  check_in?: boolean;
  keep_apart?: "nobody" | "club" | "country";
  bye_discs?: number;
  finals?: 0 | 2 | 4 | 8;
  best_of?: 1 | 3;
  third_place?: boolean;
  host_country?: string;
  date?: string;
  last_date?: string;
  sender?: string;
  duration_ms?: number;
  games_per_pairing?: number;
  starts_at?: number;
  club?: ClubCode;
  club_only?: true;
  weekly?: true;
};

export type TournamentSummary = {
  tournament: TournamentCode;
  name: Title;
  status: Status;
  director: Player;
  settings: TournamentSettings;
  entrant_count: number;
  round: number;
  created_at: number;
};

export type Placing = {
  rank: number;
  player: Player;
  in_person: boolean;
  withdrawn: boolean;
  points: number;
  quotient: number;
  discs: number;
  rating: number | null;
  wof_id?: number;
  country?: string;
  club?: string;
  family_name?: string;
  given_name?: string;
  checked_in?: true;
  sits_out?: number[];
  choice?: FinalsChoice;
  arena?: ArenaScore;
};

export type Pairing = {
  board: number;
  black: PlayerId;
  white: PlayerId;
  game: GameCode | null;
  score: Counts | null;
  forfeit: boolean;
  moves?: string;
  reports?: {
    black: Counts | null;
    white: Counts | null;
  };
  draw_goes_to?: Color;
  no_discs?: true;
  unconfirmed?: true;
  fixed?: true;
  repeat?: true;
  return_of?: number;
};

export type SeenBoard = {
  game?: GameCode | null;
  score?: Counts | null;
};

export type Pairings = {
  boards: Pairing[];
  byes: PlayerId[];
};

export type LinkKey = string;

export type FinalsChoice = {
  color?: Color | null;
  draw?: boolean | null;
};

export type Match = {
  stage: 2 | 4 | 8;
  third_place: boolean;
  best_of: 1 | 3;
  higher: PlayerId | null;
  lower: PlayerId | null;
  games: ({
    round: number;
    board: number;
    higher: number | null;
    lower: number | null;
  })[];
  winner: PlayerId | null;
};

export type Draft = {
  round: number;
  revision: number;
  being_paired: boolean;
  bye_fixed: boolean;
  pairings: Pairings;
};

export type Ruling = {
  kind: "start" | "publish" | "publish_edited" | "undo_round" | "undo_start" | "pause" | "resume" | "finish" | "reopen" | "result" | "agreed" | "restart" | "moves" | "add" | "withdraw" | "absent" | "reinstate" | "edit" | "sit_out" | "sit_in" | "choice" | "add_director" | "remove_director" | "add_scorer" | "remove_scorer" | "settings" | "imported" | "claim" | "disqualify";
  players: Player[];
  number: number;
  at: number;
  round?: number;
  board?: number;
  score?: Counts;
  was?: Counts;
  forfeit?: true;
  text?: string;
  by?: Player;
  by_scorer?: string;
};

export type ConditionalLines = string[];

export type NotificationKind = "move" | "day_left" | "hour_left" | "challenge" | "invitation" | "start" | "end";

export type GameSource = "library" | "site" | "own";

export type ExploredMove = {
  square: Square;
  games: number;
  black_wins: number;
  white_wins: number;
  draws: number;
};

export type ListedGame = {
  game: GameCode | null;
  black: string | null;
  white: string | null;
  event: string | null;
  year: number | null;
  first: Color;
  position: Position | null;
  moves: string;
  result: {
    winner: Color | null;
    reason: Reason | "other";
    score: Counts;
  } | null;
  ply?: number;
  swapped?: boolean;
};

export type PuzzleId = string;

export type PuzzleRecord = {
  rating: number;
  provisional: boolean;
  solved: number;
  failed: number;
  waiting: number;
};

export type GameLosses = {
  game: GameCode;
  at: number;
  opening: number | null;
  midgame: number | null;
  endgame: number | null;
};

export type ClubCode = string;

export type ClubAccess = "open" | "request" | "link";

export type ClubRole = "none" | "barred" | "applicant" | "member" | "organiser" | "owner";

export type Fault = "time" | "illegal_move" | "crash";

export type LossCause = "time" | "illegal_move" | "crash" | "resignation" | "ruling" | "outplayed";

export type ArenaState = "playing" | "waiting" | "away" | "paused";

export type Versus = {
  player: PlayerId;
  tally: Tally;
  unrated?: true;
};

export type ArenaScore = {
  state: ArenaState;
  tally: Tally;
  performance: number;
  results: string;
  sheet: number[];
  streak?: true;
  error?: number;
  rated?: Tally;
  versus?: Versus[];
};

export type Arena = {
  ends_in_ms: number | null;
  pairings: number;
  playing: number;
  players: Player[];
  disqualified: Player[];
};

export type ScorecardGame = {
  game: GameCode;
  color: Color;
  score: Counts | null;
};

export type ScorecardLine = {
  opponent: Player;
  games: ScorecardGame[];
  points: number | null;
};

export type BotLoss = {
  game: Summary;
  cause: LossCause;
  detail?: string;
};

export type ClubSummary = {
  club: ClubCode;
  name: Title;
  access: ClubAccess;
  member_count: number;
  role: ClubRole;
  requests?: number;
};

export type ClubMember = {
  player: Player;
  role: ClubRole;
  online: boolean;
  tally: Tally;
  deviation: number;
  rank: number | null;
};

export type ClubEvent = {
  event: TournamentSummary;
  winners: Player[];
};

export type Series = {
  series: TournamentCode;
  name: Title;
  next_at: number;
  called_off_at?: number;
};

export type SeasonSummary = {
  season: number;
  name: Title;
};

export type ClubPage = {
  time_zone: string;
  notice: string;
  members: ClubMember[];
  coming: TournamentSummary[];
  past: ClubEvent[];
  has_older: boolean;
  series: Series[];
  seasons: SeasonSummary[];
  key?: LinkKey;
  applicants?: Player[];
  barred?: Player[];
};

export type SeasonResult = {
  tournament: TournamentCode;
  place: number;
  points: number;
  counts: boolean;
};

export type SeasonPlacing = {
  rank: number;
  player: Player;
  in_person: boolean;
  points: number;
  results: SeasonResult[];
};

export type LoginId = string;

export type Login = {
  login: LoginId;
  device: string;
  first_seen: number | null;
  last_seen: number | null;
  current: boolean;
};

export type ReportKind = "name" | "chat" | "game";

export type Report = {
  report: number;
  kind: ReportKind;
  made_at: number;
  reporter: Player;
  accused: Dossier;
  name: string;
  comment: string | null;
  game: GameCode | null;
  moves: string | null;
  text: string | null;
  chat: ChatLine[];
  closed_at: number | null;
};

export type AdminAction = "mute" | "unmute" | "ban" | "unban" | "promote" | "demote" | "reset_password" | "close_site" | "open_site" | "revoke_invitations" | "invite" | "close_report" | "manage_tournament" | "manage_club" | "appoint" | "restore" | "library_add" | "library_clear";

export type AdminLogEntry = {
  number: number;
  at: number;
  by: Player | null;
  action: AdminAction;
  player: Player | null;
  until: number | null;
  subject: string | null;
  note: string | null;
};

export type HelloRequest = {
  type: "hello";
  protocol: 1;
  name?: Name | null;
  token?: string | null;
  transfer?: string | null;
  password?: Password | null;
  register?: boolean | null;
  invitation?: string | null;
  recovery_code?: string | null;
  id?: RequestId | null;
};

export type RenameRequest = {
  type: "rename";
  name: Name;
  id?: RequestId | null;
};

export type TransferRequest = {
  type: "transfer";
  cancel?: boolean | null;
  id?: RequestId | null;
};

export type ListGamesRequest = {
  type: "list_games";
  finished?: boolean | null;
  before?: string | null;
  limit?: number | null;
  public?: boolean | null;
  my_turn?: boolean | null;
  slow_endings?: boolean | null;
  id?: RequestId | null;
};

export type PingRequest = {
  type: "ping";
  id?: RequestId | null;
};

export type CreateRequest = {
  type: "create";
  color?: "white" | "black" | "random" | null;
  first?: Color | null;
  clock?: TimeControl | null;
  position?: Position | null;
  public?: boolean | null;
  computer?: Level | null;
  balanced?: boolean | null;
  rated?: boolean | null;
  id?: RequestId | null;
};

export type JoinRequest = {
  type: "join";
  game: GameCode;
  visible?: boolean | null;
  id?: RequestId | null;
};

export type WatchRequest = {
  type: "watch";
  game: GameCode;
  visible?: boolean | null;
  id?: RequestId | null;
};

export type LeaveRequest = {
  type: "leave";
  game: GameCode;
  id?: RequestId | null;
};

export type MoveRequest = {
  type: "move";
  game: GameCode;
  square: Square;
  version?: number | null;
  id?: RequestId | null;
};

export type ResignRequest = {
  type: "resign";
  game: GameCode;
  id?: RequestId | null;
  fault?: Fault | null;
  detail?: string | null;
};

export type AbortRequest = {
  type: "abort";
  game: GameCode;
  id?: RequestId | null;
};

export type ClaimRequest = {
  type: "claim";
  game: GameCode;
  id?: RequestId | null;
};

export type OfferRequest = {
  type: "offer";
  game: GameCode;
  kind: OfferKind;
  id?: RequestId | null;
};

export type AcceptRequest = {
  type: "accept";
  game: GameCode;
  kind: OfferKind;
  id?: RequestId | null;
};

export type DeclineRequest = {
  type: "decline";
  game: GameCode;
  kind: OfferKind;
  id?: RequestId | null;
};

export type ChatRequest = {
  type: "chat";
  game: GameCode;
  text: ChatText;
  id?: RequestId | null;
};

export type WatchLobbyRequest = {
  type: "watch_lobby";
  id?: RequestId | null;
};

export type LeaveLobbyRequest = {
  type: "leave_lobby";
  id?: RequestId | null;
};

export type ReviewRequest = {
  type: "review";
  game?: GameCode | null;
  moves?: string | null;
  position?: Position | null;
  opening_plies?: number | null;
  winner?: Color | null;
  id?: RequestId | null;
};

export type EvaluateRequest = {
  type: "evaluate";
  position: Position;
  deepen?: boolean | null;
  id?: RequestId | null;
};

export type CancelReviewRequest = {
  type: "cancel_review";
  id?: RequestId | null;
};

export type CancelEvaluationRequest = {
  type: "cancel_evaluation";
  id?: RequestId | null;
};

export type ChangePasswordRequest = {
  type: "change_password";
  password: Password;
  new_password: Password;
  id?: RequestId | null;
};

export type LogOutRequest = {
  type: "log_out";
  everywhere?: boolean | null;
  login?: LoginId | null;
  id?: RequestId | null;
};

export type DeleteAccountRequest = {
  type: "delete_account";
  password: Password;
  id?: RequestId | null;
};

export type AdoptGuestRequest = {
  type: "adopt_guest";
  token: string;
  id?: RequestId | null;
};

export type HideChatRequest = {
  type: "hide_chat";
  player: PlayerId;
  hidden?: boolean | null;
  id?: RequestId | null;
};

export type ListBotsRequest = {
  type: "list_bots";
  id?: RequestId | null;
};

export type CreateBotRequest = {
  type: "create_bot";
  name: Name;
  id?: RequestId | null;
};

export type RenewBotTokenRequest = {
  type: "renew_bot_token";
  bot: PlayerId;
  id?: RequestId | null;
};

export type DeleteBotRequest = {
  type: "delete_bot";
  bot: PlayerId;
  id?: RequestId | null;
};

export type FindPlayersRequest = {
  type: "find_players";
  name?: Name | null;
  id?: RequestId | null;
};

export type ModerateRequest = {
  type: "moderate";
  player: PlayerId;
  muted?: boolean | null;
  banned?: boolean | null;
  admin?: boolean | null;
  duration_ms?: number | null;
  note?: ChatText | null;
  id?: RequestId | null;
};

export type ResetPasswordRequest = {
  type: "reset_password";
  player: PlayerId;
  id?: RequestId | null;
};

export type SetAccessRequest = {
  type: "set_access";
  closed?: boolean | null;
  id?: RequestId | null;
};

export type CreateInvitationRequest = {
  type: "create_invitation";
  uses?: number | null;
  id?: RequestId | null;
};

export type ListLoginsRequest = {
  type: "list_logins";
  id?: RequestId | null;
};

export type NewRecoveryCodesRequest = {
  type: "new_recovery_codes";
  password: Password;
  id?: RequestId | null;
};

export type ReportRequest = {
  type: "report";
  kind: ReportKind;
  player: PlayerId;
  game?: GameCode | null;
  text?: ChatText | null;
  comment?: ChatText | null;
  id?: RequestId | null;
};

export type ListReportsRequest = {
  type: "list_reports";
  closed?: boolean | null;
  after?: number | null;
  id?: RequestId | null;
};

export type CloseReportRequest = {
  type: "close_report";
  report: number;
  note?: ChatText | null;
  id?: RequestId | null;
};

export type AdminLogRequest = {
  type: "admin_log";
  before?: number | null;
  player?: PlayerId | null;
  id?: RequestId | null;
};

export type ProfileRequest = {
  type: "profile";
  name: Name;
  before?: string | null;
  id?: RequestId | null;
};

export type LeaderboardRequest = {
  type: "leaderboard";
  bots?: boolean | null;
  slow?: boolean | null;
  over_the_board?: boolean | null;
  id?: RequestId | null;
};

export type SeekRequest = {
  type: "seek";
  clock: TimeControl;
  first?: Color | null;
  balanced?: boolean | null;
  rated?: boolean | null;
  id?: RequestId | null;
};

export type CancelSeekRequest = {
  type: "cancel_seek";
  id?: RequestId | null;
};

export type ChallengeRequest = {
  type: "challenge";
  name?: Name | null;
  player?: PlayerId | null;
  color?: "white" | "black" | "random" | null;
  first?: Color | null;
  clock?: TimeControl | null;
  balanced?: boolean | null;
  rated?: boolean | null;
  id?: RequestId | null;
};

export type AcceptChallengeRequest = {
  type: "accept_challenge";
  challenge: ChallengeId;
  id?: RequestId | null;
};

export type DeclineChallengeRequest = {
  type: "decline_challenge";
  challenge: ChallengeId;
  id?: RequestId | null;
};

export type ListChallengesRequest = {
  type: "list_challenges";
  id?: RequestId | null;
};

export type CreateTournamentRequest = {
  type: "create_tournament";
  name: Title;
  system?: System | null;
  rounds?: number | null;
  first?: Color | null;
  clock?: TimeControl | null;
  balanced?: boolean | null;
  rated?: boolean | null;
  public?: boolean | null;
  chat?: boolean | null;
  bots?: boolean | null;
  over_the_board?: boolean | null;
  first_move_ms?: number | null;
  break_ms?: number | null;
  brightwell?: number | null;
  all_at_once?: boolean | null;
  drafts?: boolean | null;
  check_in?: boolean | null;
  keep_apart?: "nobody" | "club" | "country" | null;
  bye_discs?: number | null;
  finals?: 0 | 2 | 4 | 8 | null;
  best_of?: 1 | 3 | null;
  third_place?: boolean | null;
  host_country?: string | null;
  date?: string | null;
  last_date?: string | null;
  sender?: string | null;
  id?: RequestId | null;
  duration_ms?: number | null;
  games_per_pairing?: number | null;
  starts_at?: number | null;
  club?: ClubCode | null;
  club_only?: boolean | null;
  weekly?: boolean | null;
  season?: number | null;
};

export type ListTournamentsRequest = {
  type: "list_tournaments";
  offset?: number | null;
  id?: RequestId | null;
};

export type WatchTournamentRequest = {
  type: "watch_tournament";
  tournament: TournamentCode;
  id?: RequestId | null;
};

export type LeaveTournamentRequest = {
  type: "leave_tournament";
  tournament: TournamentCode;
  id?: RequestId | null;
};

export type RoundRequest = {
  type: "round";
  tournament: TournamentCode;
  round: number;
  id?: RequestId | null;
};

export type EnterRequest = {
  type: "enter";
  tournament: TournamentCode;
  key?: LinkKey | null;
  id?: RequestId | null;
};

export type WithdrawRequest = {
  type: "withdraw";
  tournament: TournamentCode;
  player?: PlayerId | null;
  id?: RequestId | null;
};

export type AddEntrantsRequest = {
  type: "add_entrants";
  tournament: TournamentCode;
  entrants: RosterLine[];
  reinstate?: boolean | null;
  offset?: number | null;
  total?: number | null;
  id?: RequestId | null;
};

export type DirectTournamentRequest = {
  type: "direct_tournament";
  tournament: TournamentCode;
  action: "start" | "pause" | "resume" | "finish" | "open_entries" | "close_entries" | "undo_round" | "reopen" | "delete";
  rounds?: number | null;
  round?: number | null;
  id?: RequestId | null;
};

export type SetResultRequest = {
  type: "set_result";
  tournament: TournamentCode;
  round: number;
  board: number;
  score: Counts;
  seen?: SeenBoard | null;
  forfeit?: boolean | null;
  anyway?: boolean | null;
  key?: LinkKey | null;
  id?: RequestId | null;
};

export type RestartBoardRequest = {
  type: "restart_board";
  tournament: TournamentCode;
  round: number;
  board: number;
  seen?: SeenBoard | null;
  id?: RequestId | null;
};

export type ChangeTournamentRequest = {
  type: "change_tournament";
  tournament: TournamentCode;
  name?: Title | null;
  rounds?: number | null;
  brightwell?: number | null;
  drafts?: boolean | null;
  check_in?: boolean | null;
  keep_apart?: "nobody" | "club" | "country" | null;
  bye_discs?: number | null;
  finals?: 0 | 2 | 4 | 8 | null;
  best_of?: 1 | 3 | null;
  third_place?: boolean | null;
  host_country?: string | null;
  date?: string | null;
  last_date?: string | null;
  sender?: string | null;
  id?: RequestId | null;
  starts_at?: number | null;
};

export type EditEntrantRequest = {
  type: "edit_entrant";
  tournament: TournamentCode;
  player?: PlayerId | null;
  name?: Name | null;
  rating?: number | null;
  wof_id?: number | null;
  country?: string | null;
  club?: string | null;
  family_name?: string | null;
  given_name?: string | null;
  checked_in?: boolean | null;
  sit_out?: number | null;
  sit_in?: number | null;
  reinstate?: boolean | null;
  choice?: FinalsChoice | null;
  id?: RequestId | null;
};

export type DraftRequest = {
  type: "draft";
  tournament: TournamentCode;
  action: "swap" | "pair" | "bye" | "release" | "publish";
  players?: PlayerId[] | null;
  revision?: number | null;
  id?: RequestId | null;
};

export type SetStaffRequest = {
  type: "set_staff";
  tournament: TournamentCode;
  name: string;
  relays?: boolean | null;
  remove?: boolean | null;
  id?: RequestId | null;
};

export type StaffRequest = {
  type: "staff";
  tournament: TournamentCode;
  id?: RequestId | null;
};

export type TournamentKeyRequest = {
  type: "tournament_key";
  tournament: TournamentCode;
  key: LinkKey;
  id?: RequestId | null;
};

export type ReportResultRequest = {
  type: "report_result";
  tournament: TournamentCode;
  round: number;
  board: number;
  score: Counts;
  key?: LinkKey | null;
  id?: RequestId | null;
};

export type SetMovesRequest = {
  type: "set_moves";
  tournament: TournamentCode;
  round: number;
  board: number;
  moves: string;
  seen?: string | null;
  anyway?: boolean | null;
  key?: LinkKey | null;
  id?: RequestId | null;
};

export type TournamentLogRequest = {
  type: "tournament_log";
  tournament: TournamentCode;
  before?: number | null;
  id?: RequestId | null;
};

export type FindEntrantsRequest = {
  type: "find_entrants";
  tournament: TournamentCode;
  text: string;
  id?: RequestId | null;
};

export type RatingFileRequest = {
  type: "rating_file";
  tournament: TournamentCode;
  id?: RequestId | null;
};

export type StandingsRequest = {
  type: "standings";
  tournament: TournamentCode;
  offset?: number | null;
  id?: RequestId | null;
};

export type ScorecardRequest = {
  type: "scorecard";
  tournament: TournamentCode;
  player: PlayerId;
  id?: RequestId | null;
};

export type BotLossesRequest = {
  type: "bot_losses";
  bot?: PlayerId | null;
  id?: RequestId | null;
};

export type CreateClubRequest = {
  type: "create_club";
  name: Title;
  access?: ClubAccess | null;
  time_zone?: string | null;
  id?: RequestId | null;
};

export type ListClubsRequest = {
  type: "list_clubs";
  search?: string | null;
  id?: RequestId | null;
};

export type ClubRequest = {
  type: "club";
  club: ClubCode;
  key?: LinkKey | null;
  offset?: number | null;
  id?: RequestId | null;
};

export type ChangeClubRequest = {
  type: "change_club";
  club: ClubCode;
  name?: Title | null;
  access?: ClubAccess | null;
  time_zone?: string | null;
  notice?: string | null;
  new_key?: boolean | null;
  id?: RequestId | null;
};

export type JoinClubRequest = {
  type: "join_club";
  club: ClubCode;
  key?: LinkKey | null;
  id?: RequestId | null;
};

export type LeaveClubRequest = {
  type: "leave_club";
  club: ClubCode;
  id?: RequestId | null;
};

export type DeleteClubRequest = {
  type: "delete_club";
  club: ClubCode;
  id?: RequestId | null;
};

export type SetClubRoleRequest = {
  type: "set_club_role";
  club: ClubCode;
  player: PlayerId;
  role: ClubRole;
  id?: RequestId | null;
};

export type EndSeriesRequest = {
  type: "end_series";
  club: ClubCode;
  series: TournamentCode;
  id?: RequestId | null;
};

export type SeasonRequest = {
  type: "season";
  club: ClubCode;
  season: number;
  id?: RequestId | null;
};

export type SetSeasonRequest = {
  type: "set_season";
  club: ClubCode;
  season?: number | null;
  name?: Title | null;
  points?: number[] | null;
  best?: number | null;
  add?: TournamentCode[] | null;
  drop?: TournamentCode[] | null;
  id?: RequestId | null;
};

export type DeleteSeasonRequest = {
  type: "delete_season";
  club: ClubCode;
  season: number;
  id?: RequestId | null;
};

export type ConditionalMovesRequest = {
  type: "conditional_moves";
  game: GameCode;
  lines: ConditionalLines;
  version?: number | null;
  id?: RequestId | null;
};

export type VacationRequest = {
  type: "vacation";
  days?: number | null;
  id?: RequestId | null;
};

export type FocusRequest = {
  type: "focus";
  visible: boolean;
  id?: RequestId | null;
};

export type FocusGameRequest = {
  type: "focus_game";
  game: GameCode;
  visible: boolean;
  id?: RequestId | null;
};

export type SubscribePushRequest = {
  type: "subscribe_push";
  endpoint: string;
  p256dh: string;
  auth: string;
  language?: string | null;
  kinds?: NotificationKind[] | null;
  id?: RequestId | null;
};

export type UnsubscribePushRequest = {
  type: "unsubscribe_push";
  endpoint: string;
  id?: RequestId | null;
};

export type ExploreRequest = {
  type: "explore";
  moves?: string | null;
  position?: Position | null;
  source?: GameSource | null;
  player?: string | null;
  color?: Color | null;
  from_year?: number | null;
  to_year?: number | null;
  offset?: number | null;
  id?: RequestId | null;
};

export type SearchLibraryRequest = {
  type: "search_library";
  source?: GameSource | null;
  player?: string | null;
  color?: Color | null;
  from_year?: number | null;
  to_year?: number | null;
  offset?: number | null;
  event?: string | null;
  id?: RequestId | null;
};

export type PuzzleRequest = {
  type: "puzzle";
  puzzle?: PuzzleId | null;
  kind?: "next" | "daily" | "failed" | null;
  after?: PuzzleId | null;
  rating?: number | null;
  id?: RequestId | null;
};

export type FinishPuzzleRequest = {
  type: "finish_puzzle";
  puzzle: PuzzleId;
  moves: string;
  id?: RequestId | null;
};

export type StatisticsRequest = {
  type: "statistics";
  id?: RequestId | null;
};

export type WelcomeMessage = {
  type: "welcome";
  protocol: 1;
  player: Player;
  token: string;
  games: GameCode[];
  site: {
    name: string;
    notice?: string;
    url: string | null;
    first: Color;
    chat: boolean;
    lobby: boolean;
    review: boolean;
    computer: boolean;
    tournaments: boolean;
    clubs: boolean;
    study: boolean;
    closed: boolean;
    push_key: string | null;
  };
  account: Standing;
  recovery_codes?: string[];
  id?: RequestId;
};

export type JoinedMessage = {
  type: "joined";
  game: GameCode;
  color: Color | null;
  id?: RequestId;
};

export type OkMessage = {
  type: "ok";
  id: RequestId;
};

export type ErrorMessage = {
  type: "error";
  code: ErrorCode;
  reason: string;
  args: Record<string, string | number>;
  message: string;
  game?: GameCode;
  retry_after_ms?: number;
  id?: RequestId;
};

export type StateMessage = {
  type: "state";
  game: GameCode;
  version: number;
  status: Status;
  board: Board;
  turn: Color | null;
  legal: Square[];
  ply: number;
  moves: string;
  last: {
    color: Color;
    square: Square;
    flipped: Square[];
  } | null;
  passed: Color | null;
  discs: Counts;
  clock: ClockReading | null;
  result: Result | null;
  opening: string | null;
};

export type RoomMessage = {
  type: "room";
  game: GameCode;
  players: {
    black: Seat | null;
    white: Seat | null;
  };
  settings: Settings;
  spectators: number;
  offers: Offers;
  claim: Countdown | null;
  paused: "restart" | "storage" | "vacation" | null;
  rematch: GameCode | null;
  first_move: Countdown | null;
  rating_changes: RatingChanges | null;
  aborted_by: Color | null;
};

export type OfferEndedMessage = {
  type: "offer_ended";
  game: GameCode;
  kind: OfferKind;
  by: Color;
  how: "declined" | "withdrawn" | "lapsed";
};

export type GameStartedMessage = {
  type: "game_started";
  game: GameCode;
  color: Color;
  tournament?: TournamentCode;
  slow?: true;
};

export type RenamedMessage = {
  type: "renamed";
  player: Player;
};

export type TransferCodeMessage = {
  type: "transfer_code";
  code: string;
  expires_in_ms: number;
};

export type TransferEndedMessage = {
  type: "transfer_ended";
  used: boolean;
};

export type ChatMessage = {
  type: "chat";
  game: GameCode;
  channel: Channel;
  from: Player;
  text: ChatText;
};

export type ChatHistoryMessage = {
  type: "chat_history";
  game: GameCode;
  lines: ChatLine[];
};

export type LobbyMessage = {
  type: "lobby";
  open: Summary[];
  live: Summary[];
  open_total: number;
  live_total: number;
};

export type GamesMessage = {
  type: "games";
  finished: boolean;
  games: Summary[];
  next: string | null;
};

export type ReviewMessage = {
  type: "review";
  position: Position;
  moves: string;
  complete: boolean;
  turns: Turn[];
  draft: Turn[];
  engine: number;
};

export type EvaluationMessage = {
  type: "evaluation";
  position: Position;
  exact: boolean;
  score: Score;
  values: MoveScore[];
  depth: number;
  line: Square[];
};

export type AccountMessage = {
  type: "account";
  player: Player;
  account: Standing;
};

export type BotsMessage = {
  type: "bots";
  bots: Player[];
};

export type BotTokenMessage = {
  type: "bot_token";
  bot: Player;
  token: string;
};

export type PlayersMessage = {
  type: "players";
  players: Dossier[];
};

export type NewPasswordMessage = {
  type: "new_password";
  player: Player;
  password: string;
};

export type InvitationMessage = {
  type: "invitation";
  code: string;
  uses: number;
  expires_in_ms: number;
};

export type AccessMessage = {
  type: "access";
  closed: boolean;
};

export type LoginsMessage = {
  type: "logins";
  logins: Login[];
  recovery_codes_left: number;
};

export type RecoveryCodesMessage = {
  type: "recovery_codes";
  codes: string[];
};

export type ReportsMessage = {
  type: "reports";
  reports: Report[];
  open: number;
  next: number | null;
};

export type AdminLogMessage = {
  type: "admin_log";
  entries: AdminLogEntry[];
  next: number | null;
};

export type ProfileMessage = {
  type: "profile";
  player: Player;
  owner?: Player;
  online: boolean;
  banned: boolean;
  joined_at: number;
  deviation: number;
  tally: Tally;
  history: RatingPoint[];
  games: Summary[];
  next: string | null;
  slow?: {
    deviation: number;
    tally: Tally;
    history: RatingPoint[];
  };
  vacation_until?: number;
  over_the_board?: {
    rating: number;
    provisional: boolean;
    deviation: number;
    tally: Tally;
    history: RatingPoint[];
  };
};

export type LeaderboardMessage = {
  type: "leaderboard";
  bots: boolean;
  leaders: Leader[];
  slow?: true;
  over_the_board?: true;
};

export type SeekingMessage = {
  type: "seeking";
  terms: Terms | null;
  window: number | null;
  computer: Level | null;
};

export type ChallengeMessage = {
  type: "challenge";
  challenge: ChallengeId;
  status: "open" | "accepted" | "declined" | "withdrawn" | "expired";
  from: Player;
  to: Player;
  color: "white" | "black" | "random";
  terms: Terms;
  expires_in_ms?: number;
};

export type TournamentMessage = {
  type: "tournament";
  tournament: TournamentCode;
  name: Title;
  status: Status;
  director: Player;
  settings: TournamentSettings;
  entrant_count: number;
  round: number;
  created_at: number;
  paused: boolean;
  entries_open: boolean;
  next_round_in_ms: number | null;
  standings: Placing[];
  pairings: Pairings;
  invited: Player[];
  rounds_without_repeats: number | null;
  co_directors?: Player[];
  absent?: Placing[];
  drafting?: true;
  bracket?: Match[];
  real_games?: number;
  recorded_games?: number;
  imported?: true;
  starts_in_ms?: number;
  arena?: Arena;
};

export type RoundMessage = {
  type: "round";
  tournament: TournamentCode;
  round: number;
  pairings: Pairings;
};

export type TournamentsMessage = {
  type: "tournaments";
  own: TournamentSummary[];
  public: TournamentSummary[];
  invited: TournamentSummary[];
};

export type StaffMessage = {
  type: "staff";
  tournament: TournamentCode;
  draft: Draft | null;
  scorers: {
    name: string;
    key: LinkKey;
    relays: boolean;
  }[];
  keys: {
    player: PlayerId;
    key: LinkKey;
  }[];
};

export type TournamentKeyMessage = {
  type: "tournament_key";
  tournament: TournamentCode;
  name: string;
  player: PlayerId | null;
  relays: boolean;
};

export type TournamentLogMessage = {
  type: "tournament_log";
  tournament: TournamentCode;
  rulings: Ruling[];
};

export type FoundEntrantsMessage = {
  type: "found_entrants";
  tournament: TournamentCode;
  list: {
    players: number;
    loaded_at: number;
  } | null;
  entrants: RosterLine[];
  total: number;
};

export type RatingFileMessage = {
  type: "rating_file";
  tournament: TournamentCode;
  name: string;
  missing: ErrorMessage[];
};

export type StandingsMessage = {
  type: "standings";
  tournament: TournamentCode;
  offset: number;
  total: number;
  standings: Placing[];
};

export type ArenaPlaceMessage = {
  type: "arena_place";
  tournament: TournamentCode;
  placing: Placing;
  game: GameCode | null;
};

export type ScorecardMessage = {
  type: "scorecard";
  tournament: TournamentCode;
  placing: Placing;
  pairings: ScorecardLine[];
  opponents: Player[];
};

export type BotLossesMessage = {
  type: "bot_losses";
  bot: Player;
  losses: BotLoss[];
};

export type ClubsMessage = {
  type: "clubs";
  own: ClubSummary[];
  public: ClubSummary[];
};

export type ClubMessage = {
  type: "club";
  club: ClubCode;
  name: Title;
  access: ClubAccess;
  member_count: number;
  role: ClubRole;
  requests?: number;
  page?: ClubPage;
};

export type SeasonMessage = {
  type: "season";
  club: ClubCode;
  season: number;
  name: Title;
  points: number[];
  best: number;
  events: TournamentSummary[];
  standings: SeasonPlacing[];
};

export type ConditionalMovesMessage = {
  type: "conditional_moves";
  game: GameCode;
  version: number;
  lines: string[];
};

export type VacationMessage = {
  type: "vacation";
  days_left: number;
  until: number | null;
};

export type ExplorerMessage = {
  type: "explorer";
  games: number;
  black_wins: number;
  white_wins: number;
  draws: number;
  moves: ExploredMove[];
  opening: string | null;
  list: ListedGame[];
  total: number;
};

export type LibraryGamesMessage = {
  type: "library_games";
  games: number;
  list: ListedGame[];
  total: number;
};

export type PuzzleMessage = {
  type: "puzzle";
  puzzle: PuzzleId;
  position: Position;
  rating: number | null;
  daily: boolean;
  status: "untried" | "failed" | "solved";
  origin: ListedGame | null;
  record: PuzzleRecord | null;
};

export type PuzzleResultMessage = {
  type: "puzzle_result";
  puzzle: PuzzleId;
  solved: boolean;
  change: RatingChange | null;
  record: PuzzleRecord;
};

export type StatisticsMessage = {
  type: "statistics";
  black: Tally;
  white: Tally;
  openings: ({
    name: string | null;
    black: Tally;
    white: Tally;
  })[];
  losses: GameLosses[];
  pending: number;
};

export type SiteDocument = {
  name: string;
  notice: string | null;
  logo: string | null;
  chat: boolean;
  lobby: boolean;
  review: boolean;
  computer: boolean;
  tournaments: boolean;
  clubs: boolean;
  study: boolean;
  pages: {
    page: string;
    title: string;
  }[];
};

export type SitePageDocument = {
  page: string;
  title: string;
  html: string;
};

export type OpeningsDocument = {
  openings: {
    name: string;
    moves: string;
  }[];
};

export type StudySummary = {
  study: string;
  name: Title;
  owner: Player;
  shared: boolean;
  revision: number;
  updated_at: number;
};

export type StudiesDocument = {
  studies: StudySummary[];
};

export type StudyDocument = {
  study: StudySummary;
  game: RecordDocument;
};

export type GameDocument = {
  room: RoomMessage;
  state: StateMessage;
};

export type HistoryDocument = {
  game: GameCode;
  start: {
    board: Board;
    passed: Color | null;
    opening: string | null;
  };
  plies: ({
    color: Color;
    square: Square;
    flipped: Square[];
    board: Board;
    passed: Color | null;
    opening: string | null;
  })[];
};

export type RecordDocument = {
  black: string | null;
  white: string | null;
  ratings: {
    black: number | null;
    white: number | null;
  };
  event: string | null;
  round: string | null;
  site: string | null;
  date: string | null;
  utc_time: string | null;
  first: Color;
  position: Position | null;
  moves: string;
  passes: number[];
  openings: {
    ply: number;
    name: string;
  }[];
  board: Board;
  turn: Color | null;
  discs: Counts;
  result: {
    winner: Color | null;
    reason: Reason | "other";
    score: Counts;
  } | null;
  recorded_result: string | null;
  clock: {
    initial_ms: number;
    increment_ms: number;
  } | null;
  time_left_ms: number[];
  move_values: {
    square: Square;
    discs: number;
  }[];
  opening_plies: number;
  variations: string[];
  comments: Record<string, string>;
};

export type ImportRemark = {
  line: number | null;
  move?: number | null;
  reason: string;
  args: Record<string, string | number | string[]>;
  message: string;
};

export type ImportedGame = {
  number: number;
  notes?: ImportRemark[];
  game: RecordDocument;
  text?: string;
};

export type ImportProblem = {
  number: number | null;
  notes?: ImportRemark[];
  problem: ImportRemark;
};

export type RosterColumn = {
  title: string;
  example: string;
  use: "none" | "name" | "family_name" | "rating" | "account" | "wof_id" | "country" | "club";
};

export type RosterOmission = {
  line: number;
  kind: "title" | "total" | "header" | "no_name" | "no_rating";
  text: string;
};

export type RosterDocument = {
  entrants: RosterLine[];
  columns: RosterColumn[];
  header_line: number | null;
  left_out: RosterOmission[];
  problem?: ErrorMessage;
};

export type LoadedListDocument = {
  players: number;
  notes: ErrorMessage[];
};

export type ImportedTournamentDocument = {
  tournament: TournamentCode;
  notes: ErrorMessage[];
};

export type NotificationDocument = {
  kind: NotificationKind;
  path: string;
  tag: string;
  to: PlayerId;
  waiting: number;
  language?: string;
  game?: GameCode;
  color?: Color;
  opponent?: Player;
  my_turn?: boolean;
  square?: Square;
  result?: Result;
  tournament?: TournamentCode;
  title?: Title;
  round?: number;
};
