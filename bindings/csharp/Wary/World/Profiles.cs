using Wary.Raw;
using static Wary.Raw.Native;

namespace Wary
{
    public sealed unsafe partial class World
    {
        /// <summary>Register the functions that it names first. <see cref="WaryFile"/> makes one from YAML.</summary>
        public ProfileId CreateProfile(ProfileDef def)
        {
            using var arena = new Arena();
            ulong profile;
            Check(wary_profile_create(Handle, arena.Def(def), &profile));
            return (ProfileId)profile;
        }

        /// <summary>Retunes a profile under its live observers, which keep what they know.</summary>
        public void UpdateProfile(ProfileId profile, ProfileDef def)
        {
            using var arena = new Arena();
            Check(wary_profile_update(Handle, (ulong)profile, arena.Def(def)));
        }

        /// <summary>Fails while an actor has the profile.</summary>
        public void DestroyProfile(ProfileId profile) => Check(wary_profile_destroy(Handle, (ulong)profile));

        /// <summary>The profile of this name, or none.</summary>
        public ProfileId FindProfile(string name)
        {
            using var arena = new Arena();
            return (ProfileId)wary_profile_find(Handle, arena.Text(name));
        }

        /// <summary>A copy of the profile, to change and pass to <see cref="UpdateProfile"/>.</summary>
        public ProfileDef GetProfile(ProfileId profile)
        {
            wary_profile_def* def = wary_profile_get(Handle, (ulong)profile);
            return def != null
                ? new ProfileDef(def)
                : throw new WaryException(Status.StaleId, $"profile {profile} is not a live profile");
        }
    }
}
