namespace Wary.Raw
{
    /// <summary>The C API, one to one. The headers are its reference.</summary>
    public static partial class Native
    {
#if WARY_STATIC
        // For platforms that link the library into the program, such as iOS.
        private const string Library = "__Internal";
#else
        private const string Library = "wary_native";
#endif
    }
}
