"""The one table of requests: each one's handler, where it runs, and what it costs."""

from tablee_protocol.messages.daily import Daily, GetDailyResults
from tablee_protocol.messages.envelope import Request
from tablee_protocol.messages.hall import GetLeaderboard, GetLobby, LeaveQueue, QuickMatch
from tablee_protocol.messages.identity import Forget, GetQr, Hello, Ping, ReplaceToken
from tablee_protocol.messages.matches import GetExport, GetHistory, GetRecord, GetReplay, GetReview
from tablee_protocol.messages.play import GetHint, GiveUp, Move, Skip, Start
from tablee_protocol.messages.programs import Accept, GetPrograms, Invite, TakeInvitations
from tablee_protocol.messages.seating import (
    AddBot,
    CallStandIn,
    Claim,
    Configure,
    Create,
    Grant,
    Join,
    Leave,
    Ready,
    Reclaim,
    Remove,
    Resume,
)
from tablee_protocol.messages.talk import GetChat, Report, Say
from tablee_protocol.messages.tournaments import (
    CloseStage,
    ConfigureTournament,
    CreateTournament,
    EndTournament,
    GetStageResults,
    GetStandingsCsv,
    JoinTournament,
    LeaveTournament,
    RemoveEntrant,
    StartStage,
)
from tablee_server.api.quotas import Quotas
from tablee_server.api.router import Route, in_room, per_connection, per_player
from tablee_server.config.settings import Settings
from tablee_server.features.chat import ChatService
from tablee_server.features.hints import HintService
from tablee_server.features.history.replays import ReplayService
from tablee_server.features.history.reviews import ReviewService
from tablee_server.features.history.service import HistoryService
from tablee_server.features.lobby import LobbyService
from tablee_server.features.matchmaking.service import Matchmaker
from tablee_server.features.moderation.reports import ReportService
from tablee_server.features.players.service import PlayerService
from tablee_server.features.players.tokens import TokenService
from tablee_server.features.programs.invitations import InvitationService
from tablee_server.features.programs.listings import ListingService
from tablee_server.features.qr import QrService
from tablee_server.features.ratings.service import RatingService
from tablee_server.features.tournaments.daily.service import DailyService
from tablee_server.features.tournaments.service import TournamentService
from tablee_server.rooms.model import claims, giving_up, hosting, match, seating
from tablee_server.rooms.model.decision import OK
from tablee_server.rooms.service import RoomService

NEW_TOKENS_PER_MINUTE = 20
"""For an address. Were it for a player, a thief could use up what the owner needs."""


def route_table(
    settings: Settings,
    quotas: Quotas,
    *,
    rooms: RoomService,
    players: PlayerService,
    tokens: TokenService,
    chat: ChatService,
    hints: HintService,
    history: HistoryService,
    replays: ReplayService,
    reviews: ReviewService,
    lobby: LobbyService,
    matchmaker: Matchmaker,
    ratings: RatingService,
    reports: ReportService,
    qr: QrService,
    listings: ListingService,
    invitations: InvitationService,
    tournaments: TournamentService,
    daily: DailyService,
) -> dict[type[Request], Route]:
    new_rooms = quotas.rate("new rooms", settings.new_rooms_per_minute, 60)
    lookups = quotas.rate("lookups", settings.lookups_per_minute, 60)
    filed_reports = quotas.rate("reports", settings.reports_per_hour, 3600)
    qr_codes = quotas.rate("QR codes", settings.qr_codes_per_minute, 60)
    invited = quotas.rate("invitations", settings.invitations_per_minute, 60)
    new_tokens = quotas.rate("new tokens", NEW_TOKENS_PER_MINUTE, 60)
    return {
        Ping: per_connection(lambda caller, request: OK, before_hello=True),
        Hello: per_connection(players.hello, before_hello=True),
        ReplaceToken: per_player(tokens.replace, cost=new_tokens),
        Forget: per_player(players.forget),
        # Rooms
        Create: per_player(rooms.create, cost=new_rooms, enters_room=True),
        Join: in_room(rooms.join, enters_room=True),
        Resume: in_room(rooms.resume, enters_room=True),
        Leave: in_room(seating.leave),
        AddBot: in_room(seating.add_bot),
        Remove: in_room(seating.remove),
        Ready: in_room(seating.ready),
        Configure: in_room(hosting.configure),
        CallStandIn: in_room(seating.call_stand_in),
        Claim: in_room(claims.claim),
        Grant: in_room(claims.grant),
        Reclaim: in_room(claims.reclaim),
        Start: in_room(rooms.start),
        Move: in_room(rooms.move, only_slowed=True),
        Skip: in_room(match.skip),
        GiveUp: in_room(giving_up.give_up),
        # Features
        Say: in_room(chat.say),
        GetChat: in_room(chat.recent),
        Report: in_room(reports.file, cost=filed_reports),
        GetHint: in_room(hints.hint),
        GetRecord: in_room(history.record, cost=lookups),
        GetReplay: per_connection(replays.read, cost=lookups),
        GetHistory: per_connection(history.own, cost=lookups),
        GetExport: per_connection(history.export, cost=lookups),
        GetReview: per_connection(reviews.read),
        GetLobby: per_connection(lobby.read),
        QuickMatch: per_player(matchmaker.enter, cost=new_rooms, enters_room=True),
        LeaveQueue: per_player(matchmaker.leave),
        GetLeaderboard: per_connection(ratings.leaderboard, cost=lookups),
        GetQr: per_connection(qr.draw, cost=qr_codes),
        # Programs
        GetPrograms: per_connection(listings.list, cost=lookups),
        TakeInvitations: per_connection(listings.take_invitations, cost=lookups),
        Invite: in_room(invitations.invite, cost=invited),
        Accept: in_room(invitations.accept, enters_room=True),
        # Tournaments
        CreateTournament: per_player(tournaments.create, cost=new_rooms),
        JoinTournament: per_player(tournaments.join),
        LeaveTournament: per_player(tournaments.leave),
        StartStage: per_player(tournaments.start_stage, cost=new_rooms),
        CloseStage: per_player(tournaments.close_stage),
        EndTournament: per_player(tournaments.end),
        ConfigureTournament: per_player(tournaments.configure),
        RemoveEntrant: per_player(tournaments.remove),
        GetStageResults: per_connection(tournaments.results, cost=lookups),
        GetStandingsCsv: per_connection(tournaments.csv, cost=lookups),
        Daily: per_player(daily.play, cost=new_rooms, enters_room=True),
        GetDailyResults: per_connection(daily.results, cost=lookups),
    }
