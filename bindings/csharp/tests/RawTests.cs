using System.Reflection;
using System.Runtime.InteropServices;
using Wary.Raw;

static class RawTests
{
    static readonly Assembly Binding = typeof(World).Assembly;

    public static void StructsAreLaidOutAsInC()
    {
        string[][] rows = File.ReadLines("layout.txt").Select(line => line.Split(' ')).ToArray();
        Equal(Binding.GetExportedTypes().Count(type => type.Namespace == "Wary.Raw" && Fields(type).Any()),
            rows.Length);
        foreach (string[] row in rows)
        {
            string[] names = row[1] == "-" ? ["Raw." + row[0]] : ["Raw." + row[0], row[1]];
            foreach (Type type in names.Select(name => Binding.GetType("Wary." + name, true)))
            {
                var offsets = Fields(type).Select(field => Marshal.OffsetOf(type, field.Name));
                Equal(string.Join(" ", row[2..]), $"{Marshal.SizeOf(type)} {string.Join(" ", offsets)}", type.Name);
            }
        }
    }

    public static void EveryImportIsExported()
    {
        Marshal.PrelinkAll(typeof(Native));
        Equal($"{Native.WARY_VERSION_MAJOR}.{Native.WARY_VERSION_MINOR}.{Native.WARY_VERSION_PATCH}", World.Version);
        Equal(World.Version, Binding.GetName().Version.ToString(3));
    }

    public static void CallbacksSuitAheadOfTimeCompilers()
    {
        const BindingFlags any = BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic;
        var thunks = Binding.GetTypes().SelectMany(type => type.GetFields(any))
            .Where(field => field.FieldType.Name.StartsWith("Thunk")).Select(field => field.GetValue(null)).ToArray();
        True(thunks.Length >= 10);
        foreach (object thunk in thunks)
        {
            var callback = (Delegate)thunk.GetType().GetProperty("Method").GetValue(thunk);
            var mark =
                callback.Method.CustomAttributes.Single(a => a.AttributeType.Name == "MonoPInvokeCallbackAttribute");
            True(callback.Method.IsStatic);
            Equal(callback.GetType(), mark.ConstructorArguments[0].Value);
        }
    }

    public static void WordsAreTheFiles() => Same(
        [
            Status.Ok.Word(), Stage.Alerted.Word(), Relation.Friendly.Word(), Reason.Occluded.Word(),
            PerceptionEventType.Sensed.Word(), Rejection.Stage.Word(), Trend.Rising.Word(), Verdict.Cooldown.Word(),
            WarningCode.StageCapped.Word(), DefKind.Sense.Word(), SenseType.Smell.Word(), ((Stage)9).Word(),
        ],
        "ok", "alerted", "friendly", "occluded", "sensed", "min_stage", "rising", "cooldown",
        "stage_capped", "sense", "smell", "?");

    static IEnumerable<FieldInfo> Fields(Type type) => type.IsValueType && !type.IsNested
        ? type.GetFields(BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic)
            .OrderBy(field => field.MetadataToken)
        : [];
}
