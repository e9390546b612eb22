using System.Reflection;

// Runs every public static method of the classes whose names end in "Tests".
int passed = 0, failed = 0;
foreach (Type suite in typeof(Assert).Assembly.GetTypes().Where(type => type.Name.EndsWith("Tests")))
{
    foreach (MethodInfo test in suite.GetMethods(BindingFlags.Public | BindingFlags.Static))
    {
        try
        {
            test.Invoke(null, null);
            passed++;
        }
        catch (TargetInvocationException failure)
        {
            Console.WriteLine($"FAILED {suite.Name}.{test.Name}: {failure.InnerException}");
            failed++;
        }
    }
}
Console.WriteLine($"{passed} passed, {failed} failed");
return passed > 0 && failed == 0 ? 0 : 1;
