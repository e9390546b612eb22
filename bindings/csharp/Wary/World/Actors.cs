using System;
using Wary.Raw;
using static Wary.Raw.Native;

namespace Wary
{
    public sealed unsafe partial class World
    {
        public ActorId CreateActor(ActorDef def)
        {
            using var arena = new Arena();
            ulong actor;
            Check(wary_actor_create(Handle, arena.Def(def), &actor));
            return (ActorId)actor;
        }

        /// <summary>Ends every contact, record and choice that names it, with events in the next step.</summary>
        public void DestroyActor(ActorId actor) => Check(wary_actor_destroy(Handle, (ulong)actor));

        public bool Exists(ActorId actor) => wary_actor_exists(Handle, (ulong)actor) != 0;

        /// <summary>A copy of every field, to change and pass to <see cref="UpdateActor"/>.</summary>
        public ActorDef GetActor(ActorId actor)
        {
            wary_actor_def def;
            Check(wary_actor_get(Handle, (ulong)actor, &def, (uint)sizeof(wary_actor_def)));
            return new ActorDef(&def);
        }

        /// <summary>Replaces every field. An observer keeps what it knows.</summary>
        public void UpdateActor(ActorId actor, ActorDef def)
        {
            using var arena = new Arena();
            Check(wary_actor_update(Handle, (ulong)actor, arena.Def(def)));
        }

        /// <summary>Its <see cref="ActorDef.UserData"/>, or 0 once it is destroyed.</summary>
        public ulong GetUserData(ActorId actor) => wary_actor_user_data(Handle, (ulong)actor);

        public int GetActors(Span<ActorId> actors)
        {
            uint count;
            fixed (ActorId* first = actors)
                Check(wary_actors(Handle, (ulong*)first, (uint)actors.Length, &count));
            return (int)count;
        }

        public ActorId[] GetActors() => Lists.All<ActorId>(GetActors);

        /// <summary>The actors within a radius in metres, perceived or not.</summary>
        public int GetActorsNear(Vec3 position, double radius, Span<ActorId> actors)
        {
            uint count;
            fixed (ActorId* first = actors)
                Check(wary_actors_near(Handle, &position.X, radius, (ulong*)first, (uint)actors.Length, &count));
            return (int)count;
        }

        public ActorId[] GetActorsNear(Vec3 position, double radius) =>
            Lists.All<ActorId>(actors => GetActorsNear(position, radius, actors));

        /// <summary>Moves many actors in one call. If one pose is bad, none is applied.</summary>
        public void SetPoses(ReadOnlySpan<ActorPose> poses)
        {
            fixed (ActorPose* first = poses)
                Check(wary_poses_set(Handle, (wary_pose*)first, (uint)sizeof(ActorPose), (uint)poses.Length));
        }

        /// <summary>Fills in the poses whose <c>Actor</c> the caller has set.</summary>
        public void GetPoses(Span<ActorPose> poses)
        {
            fixed (ActorPose* first = poses)
                Check(wary_poses_get(Handle, (wary_pose*)first, (uint)sizeof(ActorPose), (uint)poses.Length));
        }

        public ActorPose GetPose(ActorId actor)
        {
            var pose = new ActorPose { Actor = actor };
            GetPoses(new Span<ActorPose>(&pose, 1));
            return pose;
        }

        /// <summary>Moves one actor. What is left out keeps its value.</summary>
        public void Move(ActorId actor, Vec3? position = null, Vec3? facing = null, Vec3? velocity = null)
        {
            Vec3* room = stackalloc Vec3[3];
            Check(wary_actor_move(Handle, (ulong)actor,
                Unset.Pointer(position, room), Unset.Pointer(facing, room + 1), Unset.Pointer(velocity, room + 2)));
        }

        /// <summary>Changes one field. A null light gives the actor back to the light zones.</summary>
        public void Set(ActorId actor, ActorProperty property, double? value) =>
            Check(wary_actor_set(Handle, (ulong)actor, (int)property, value ?? WARY_UNSET));

        public void Set(ActorId actor, ActorProperty property, bool value) => Set(actor, property, value ? 1 : 0);

        /// <summary>Gives it another profile, or none. Senses and selectors carry over by name; records stay.</summary>
        public void SetProfile(ActorId actor, ProfileId profile) =>
            Check(wary_actor_set_profile(Handle, (ulong)actor, (ulong)profile));

        public void EnableSense(ActorId observer, NameRef sense, bool enabled) =>
            Check(wary_actor_enable_sense(Handle, (ulong)observer, Known(sense), enabled ? 1 : 0));

        /// <summary>Stores a named number; null removes it.</summary>
        public void SetAttribute(ActorId actor, NameRef attribute, double? value) =>
            Check(wary_actor_set_attribute(Handle, (ulong)actor, Add(attribute), value ?? WARY_UNSET));

        public double? GetAttribute(ActorId actor, NameRef attribute)
        {
            double value;
            Check(wary_actor_get_attribute(Handle, (ulong)actor, (uint)Find(attribute), &value));
            return Unset.Read(value);
        }

        /// <summary>Whether it has this tag or one below it: "pickup" for "pickup.health".</summary>
        public bool HasTag(ActorId actor, NameRef tag) =>
            wary_actor_has_tag(Handle, (ulong)actor, (uint)Find(tag)) != 0;

        /// <summary>Overrides a pair from the next step on. With neither relation nor gain, it undoes that.</summary>
        public void SetRelation(RelationDef def)
        {
            using var arena = new Arena();
            Check(wary_relation_set(Handle, arena.Def(def)));
        }

        /// <summary>How one actor regards another.</summary>
        public (Relation Relation, double Gain) GetRelation(ActorId from, ActorId to)
        {
            int relation;
            double gain;
            Check(wary_relation_get(Handle, (ulong)from, (ulong)to, &relation, &gain));
            return ((Relation)relation, gain);
        }
    }
}
