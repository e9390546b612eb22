// Threads, a monitor and atomic counters, on Win32 and on POSIX.
#ifndef WY_PLATFORM_H
#define WY_PLATFORM_H

#include <stdbool.h>
#include <stdint.h>

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

typedef HANDLE Thread;
typedef DWORD ThreadResult;
#define THREAD_CALL WINAPI

typedef struct Monitor {
    SRWLOCK lock;
    CONDITION_VARIABLE changed;
} Monitor;

typedef volatile LONG Counter;

static inline bool thread_start(Thread *thread, LPTHREAD_START_ROUTINE run, void *context) {
    *thread = CreateThread(NULL, 0, run, context, 0, NULL);
    return *thread != NULL;
}

static inline void thread_join(Thread thread) {
    WaitForSingleObject(thread, INFINITE);
    CloseHandle(thread);
}

static inline void thread_yield(void) {
    SwitchToThread();
}

static inline bool monitor_create(Monitor *monitor) {
    InitializeSRWLock(&monitor->lock);
    InitializeConditionVariable(&monitor->changed);
    return true;
}

static inline void monitor_destroy(Monitor *monitor) {
    (void)monitor;
}

static inline void monitor_enter(Monitor *monitor) {
    AcquireSRWLockExclusive(&monitor->lock);
}

static inline void monitor_leave(Monitor *monitor) {
    ReleaseSRWLockExclusive(&monitor->lock);
}

static inline void monitor_wait(Monitor *monitor) {
    SleepConditionVariableSRW(&monitor->changed, &monitor->lock, INFINITE, 0);
}

static inline void monitor_wake_all(Monitor *monitor) {
    WakeAllConditionVariable(&monitor->changed);
}

// Returns the value before.
static inline uint32_t counter_add(Counter *counter, int32_t amount) {
    return (uint32_t)InterlockedExchangeAdd(counter, amount);
}

static inline uint32_t counter_swap(Counter *counter, uint32_t value) {
    return (uint32_t)InterlockedExchange(counter, (LONG)value);
}

static inline uint32_t counter_read(Counter *counter) {
    return (uint32_t)InterlockedCompareExchange(counter, 0, 0);
}

#else
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

typedef pthread_t Thread;
typedef void *ThreadResult;
#define THREAD_CALL

typedef struct Monitor {
    pthread_mutex_t lock;
    pthread_cond_t changed;
} Monitor;

typedef _Atomic uint32_t Counter;

static inline bool thread_start(Thread *thread, void *(*run)(void *), void *context) {
    return pthread_create(thread, NULL, run, context) == 0;
}

static inline void thread_join(Thread thread) {
    pthread_join(thread, NULL);
}

static inline void thread_yield(void) {
    sched_yield();
}

static inline bool monitor_create(Monitor *monitor) {
    if (pthread_mutex_init(&monitor->lock, NULL) != 0) {
        return false;
    }
    if (pthread_cond_init(&monitor->changed, NULL) != 0) {
        pthread_mutex_destroy(&monitor->lock);
        return false;
    }
    return true;
}

static inline void monitor_destroy(Monitor *monitor) {
    pthread_cond_destroy(&monitor->changed);
    pthread_mutex_destroy(&monitor->lock);
}

static inline void monitor_enter(Monitor *monitor) {
    pthread_mutex_lock(&monitor->lock);
}

static inline void monitor_leave(Monitor *monitor) {
    pthread_mutex_unlock(&monitor->lock);
}

static inline void monitor_wait(Monitor *monitor) {
    pthread_cond_wait(&monitor->changed, &monitor->lock);
}

static inline void monitor_wake_all(Monitor *monitor) {
    pthread_cond_broadcast(&monitor->changed);
}

// Returns the value before.
static inline uint32_t counter_add(Counter *counter, int32_t amount) {
    return atomic_fetch_add(counter, (uint32_t)amount);
}

static inline uint32_t counter_swap(Counter *counter, uint32_t value) {
    return atomic_exchange(counter, value);
}

static inline uint32_t counter_read(Counter *counter) {
    return atomic_load(counter);
}
#endif

#endif
