// Just enough of the shape of Unreal's API to run the manual's class. The one wall is the plane X = WallAt.
#pragma once

#include <cstdint>
#include <cstdio>
#include <functional>
#include <iterator>
#include <map>
#include <vector>

#define TEXT(text) text
#define UTF8_TO_TCHAR(text) (text)
#define UE_LOG(category, verbosity, ...) std::printf(__VA_ARGS__)

using int32 = int;
using uint32 = unsigned;
using uint64 = unsigned long long;
template <class Signature> using TFunction = std::function<Signature>;

struct FVector {
    double X, Y, Z;
    FVector(double InX, double InY, double InZ) : X(InX), Y(InY), Z(InZ) {}
};

struct AActor {
    FVector Location;
    bool bDestroyed = false;
    FVector GetActorLocation() const {
        return Location;
    }
    FVector GetActorForwardVector() const {
        return {1, 0, 0};
    }
    FVector GetVelocity() const {
        return {0, 0, 0};
    }
    float GetSimpleCollisionHalfHeight() const {
        return 90;
    }
};

enum ECollisionChannel { ECC_Visibility };

struct FCollisionQueryParams {
    void AddIgnoredActor(const AActor *) {}
};

struct UWorld {
    double WallAt = 0;
    double LastStartHeight = 0;
    bool LineTraceTestByChannel(const FVector &Start, const FVector &End, ECollisionChannel,
                                const FCollisionQueryParams &) {
        LastStartHeight = Start.Z;
        return (Start.X < WallAt) != (End.X < WallAt);
    }
};

template <class T> struct TWeakObjectPtr {
    T *Object;
    TWeakObjectPtr(T *InObject = nullptr) : Object(InObject) {}
    T *Get() const {
        return Object && !Object->bDestroyed ? Object : nullptr;
    }
};

template <class T> struct TArray {
    std::vector<T> Items;
    void Add(const T &Item) {
        Items.push_back(Item);
    }
    void Reset() {
        Items.clear();
    }
    T *GetData() {
        return Items.data();
    }
    int32 Num() const {
        return static_cast<int32>(Items.size());
    }
};

template <class K, class V> struct TMap {
    struct Iterator {
        std::map<K, V> &Items;
        typename std::map<K, V>::iterator At;
        bool bRemoved = false;
        explicit operator bool() const {
            return At != Items.end();
        }
        void operator++() {
            At = bRemoved ? Items.erase(At) : std::next(At);
            bRemoved = false;
        }
        K Key() const {
            return At->first;
        }
        V &Value() const {
            return At->second;
        }
        void RemoveCurrent() {
            bRemoved = true;
        }
    };

    std::map<K, V> Items;
    void Add(K Key, V Value) {
        Items[Key] = Value;
    }
    V FindRef(K Key) const {
        return Items.count(Key) ? Items.at(Key) : V();
    }
    Iterator CreateIterator() {
        return {Items, Items.begin()};
    }
};
