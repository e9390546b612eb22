using System.Runtime.CompilerServices;

static class Assert
{
    public static void True(bool holds, [CallerArgumentExpression(nameof(holds))] string what = "")
    {
        if (!holds)
            throw new Exception($"not true: {what}");
    }

    public static void Equal<T>(T expected, T actual, [CallerArgumentExpression(nameof(actual))] string what = "") =>
        True(Equals(expected, actual), $"{what} is {actual}, not {expected}");

    public static void Near(double expected, double? actual,
        [CallerArgumentExpression(nameof(actual))] string what = "") =>
        True(Math.Abs(expected - actual.Value) < 1e-4, $"{what} is {actual}, not {expected}");

    public static void Same<T>(IEnumerable<T> actual, params T[] expected) =>
        Equal(string.Join(", ", expected), string.Join(", ", actual));

    public static void Contains(string part, string text) => True(text.Contains(part), $"\"{text}\" has \"{part}\"");

    public static T Throws<T>(string part, Action action) where T : Exception
    {
        try
        {
            action();
        }
        catch (T exception)
        {
            Contains(part, exception.Message);
            return exception;
        }
        throw new Exception($"no {typeof(T).Name} about \"{part}\"");
    }

    public static void Refused(Status status, string part, Action action) =>
        Equal(status, Throws<WaryException>(part, action).Status);
}
