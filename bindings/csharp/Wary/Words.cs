using static Wary.Raw.Native;

namespace Wary
{
    /// <summary>The words that files and JSON lines use, such as "alerted" or "occluded".</summary>
    public static unsafe class Words
    {
        public static string Word(this Status status) => Utf8.Read(wary_status_name((int)status))!;

        public static string Word(this Stage stage) => Utf8.Read(wary_stage_name((int)stage))!;

        public static string Word(this Relation relation) => Utf8.Read(wary_relation_name((int)relation))!;

        public static string Word(this Reason reason) => Utf8.Read(wary_reason_name((int)reason))!;

        public static string Word(this PerceptionEventType type) => Utf8.Read(wary_event_name((int)type))!;

        public static string Word(this Rejection rejection) => Utf8.Read(wary_rejection_name((int)rejection))!;

        public static string Word(this PlaceRejection rejection) =>
            Utf8.Read(wary_place_rejection_name((int)rejection))!;

        public static string Word(this Urgency urgency) => Utf8.Read(wary_urgency_name((int)urgency))!;

        public static string Word(this Trend trend) => Utf8.Read(wary_trend_name((int)trend))!;

        public static string Word(this Verdict verdict) => Utf8.Read(wary_verdict_name((int)verdict))!;

        public static string Word(this RouteOutcome outcome) => Utf8.Read(wary_route_outcome_name((int)outcome))!;

        public static string Word(this WarningCode code) => Utf8.Read(wary_warning_name((int)code))!;

        public static string Word(this DefKind kind) => Utf8.Read(wary_def_name((int)kind)) ?? "?";

        public static string Word(this SenseType type) => Utf8.Read(wary_sense_type_name((int)type)) ?? "?";
    }
}
