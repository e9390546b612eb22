#include "mind/mail.h"

bool wy_mail_reserve(const Allocator *allocator, Mail *mail, uint32_t recipient_count) {
    return WY_RESERVE_MORE(allocator, mail->messages, 1) &&
           WY_RESERVE_MORE(allocator, mail->recipients, recipient_count) &&
           WY_RESERVE(allocator, mail->arrivals, (uint64_t)mail->messages.count + 1);
}

void wy_mail_add(Mail *mail, const Message *message) {
    Message *added = &mail->messages.items[mail->messages.count++];
    *added = *message;
    added->first_recipient = mail->recipients.count;
    added->recipient_count = 0;
}

void wy_mail_add_recipient(Mail *mail, wary_id recipient) {
    mail->recipients.items[mail->recipients.count++] = recipient;
    mail->messages.items[mail->messages.count - 1].recipient_count++;
}

static void schedule_from(Mail *mail, uint32_t first) {
    for (uint32_t i = first; i < mail->messages.count; i++) {
        if (mail->messages.items[i].recipient_count > 0) {
            wy_heap_push(&mail->arrivals, (SortKey){wy_sort_bits(mail->messages.items[i].arrival), 0, i});
        }
    }
}

static void drop_arrived(Mail *mail) {
    uint32_t count = mail->messages.count;
    mail->messages.count = mail->recipients.count = mail->arrivals.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        Message message = mail->messages.items[i];
        if (message.recipient_count > 0) {
            wy_mail_add(mail, &message);
        }
        for (uint32_t r = 0; r < message.recipient_count; r++) {
            wy_mail_add_recipient(mail, mail->recipients.items[message.first_recipient + r]);
        }
    }
    schedule_from(mail, 0);
}

// Waiting until half have arrived makes the cost the same for each message, however many are in flight.
static void drop_if_half_arrived(Mail *mail) {
    if (mail->messages.count > 2 * (uint64_t)mail->arrivals.count) {
        drop_arrived(mail);
    }
}

void wy_mail_schedule(Mail *mail, uint32_t first) {
    schedule_from(mail, first);
    drop_if_half_arrived(mail);
}

void wy_mail_confine(Mail *mail, double start, double end) {
    SortKeys *arrivals = &mail->arrivals;
    uint32_t count = arrivals->count;
    while (arrivals->count > 0 && wy_reached(wy_mail_next(mail)->arrival, end)) {
        SortKey due = wy_heap_pop(arrivals);
        arrivals->items[arrivals->count] = due;
    }
    while (arrivals->count < count) {
        uint32_t index = arrivals->items[arrivals->count].index;
        Message *message = &mail->messages.items[index];
        message->arrival = wy_clamp(message->arrival, start, end);
        wy_heap_push(arrivals, (SortKey){wy_sort_bits(message->arrival), 0, index});
    }
}

void wy_mail_finish(Mail *mail) {
    wy_heap_pop(&mail->arrivals);
    drop_if_half_arrived(mail);
}

void wy_mail_trim(const Allocator *allocator, Mail *mail) {
    drop_arrived(mail);
    WY_SHRINK(allocator, mail->messages);
    WY_SHRINK(allocator, mail->recipients);
    WY_SHRINK(allocator, mail->arrivals);
}
