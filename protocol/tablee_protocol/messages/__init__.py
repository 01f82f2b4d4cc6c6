"""Every message, by topic, and the three closed unions that they form."""

from typing import get_args

from tablee_protocol.messages import (
    daily,
    hall,
    identity,
    matches,
    play,
    programs,
    seating,
    talk,
    tournaments,
)
from tablee_protocol.messages.envelope import Error, Ok

AnyRequest = (
    identity.Hello
    | identity.Ping
    | identity.ReplaceToken
    | identity.Forget
    | identity.GetQr
    | seating.Create
    | seating.Join
    | seating.Resume
    | seating.Leave
    | seating.AddBot
    | seating.Configure
    | seating.Remove
    | seating.Ready
    | seating.CallStandIn
    | seating.Claim
    | seating.Grant
    | seating.Reclaim
    | play.Start
    | play.Move
    | play.Skip
    | play.GiveUp
    | play.GetHint
    | talk.Say
    | talk.GetChat
    | talk.Report
    | matches.GetRecord
    | matches.GetReplay
    | matches.GetReview
    | matches.GetHistory
    | matches.GetExport
    | hall.GetLobby
    | hall.QuickMatch
    | hall.LeaveQueue
    | hall.GetLeaderboard
    | programs.GetPrograms
    | programs.Invite
    | programs.TakeInvitations
    | programs.Accept
    | tournaments.CreateTournament
    | tournaments.JoinTournament
    | tournaments.LeaveTournament
    | tournaments.StartStage
    | tournaments.CloseStage
    | tournaments.EndTournament
    | tournaments.ConfigureTournament
    | tournaments.RemoveEntrant
    | tournaments.GetStageResults
    | tournaments.GetStandingsCsv
    | daily.Daily
    | daily.GetDailyResults
)

AnyReply = (
    Ok
    | Error
    | identity.Welcome
    | identity.Qr
    | seating.Joined
    | play.Hint
    | talk.Chat
    | matches.RecordReply
    | matches.Replay
    | matches.Review
    | matches.History
    | matches.Export
    | hall.Lobby
    | hall.Leaderboard
    | programs.Programs
    | tournaments.TournamentJoined
    | tournaments.StageResults
    | tournaments.StandingsCsv
    | daily.DailyResults
)

AnyPush = (
    seating.RoomPush
    | seating.Removed
    | seating.ClaimEnded
    | identity.Renamed
    | play.Update
    | talk.Said
    | talk.ChatChanged
    | talk.Announcement
    | hall.LobbyChanged
    | hall.Queue
    | hall.Matched
    | programs.Invited
    | tournaments.TournamentPush
)

REQUESTS: dict[str, type[AnyRequest]] = {
    model.model_fields["type"].default: model for model in get_args(AnyRequest)
}
REPLIES: dict[str, type[AnyReply]] = {
    model.model_fields["type"].default: model for model in get_args(AnyReply)
}
PUSHES: dict[str, type[AnyPush]] = {
    model.model_fields["type"].default: model for model in get_args(AnyPush)
}
