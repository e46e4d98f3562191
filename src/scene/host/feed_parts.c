/* The inputs that a parameter, element or member stands for, to ask about them or to stop feeding them. */
#include "effect/index.h"
#include "scene/host/feed.h"

typedef struct Span {
    int first, end;
    int element; /* of the one input in the span; -1 for all of it */
} Span;

/* The first input from `low` on that starts at this slot of its root, or later. */
static int first_input_from(const efg_feed *feed, int low, int high, int slot)
{
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (handle_slot(feed->inputs.items[middle].param) < slot)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* The inputs of a top-level parameter lie together in the list, in the order of their slots. */
static Span span_of(const efg_feed *feed, efg_param param)
{
    Part part = part_of(feed->effect, param);
    int root = part.node->root, slots = part.node->type->slots;
    if (root < 0 || root >= efg_param_count(feed->effect) || !slots)
        return (Span){0, 0, -1};
    int low = feed->first_inputs[root], high = feed->first_inputs[root + 1];
    int end = first_input_from(feed, low, high, part.slot + slots);
    const Input *last = end > low ? &feed->inputs.items[end - 1] : NULL;
    if (last && last->info.elements && handle_node(efg_element(feed->effect, last->param, 0)) == handle_node(param))
        return (Span){end - 1, end, (part.slot - handle_slot(last->param)) / slots};
    return (Span){first_input_from(feed, low, end, part.slot), end, -1};
}

void efg_feed_keep(efg_feed *feed, efg_param param)
{
    Span span = span_of(feed, param);
    for (int i = span.first; i < span.end; i++) {
        Input *input = &feed->inputs.items[i];
        input->is_kept = true;
        if (span.element < 0)
            input->follows = 0;
        else if (input->kept_elements)
            input->kept_elements[span.element] = true;
    }
}

unsigned efg_feed_follows(const efg_feed *feed, efg_param param)
{
    Span span = param ? span_of(feed, param) : (Span){0, feed->inputs.count, -1};
    unsigned follows = 0;
    for (int i = span.first; i < span.end; i++) {
        const Input *input = &feed->inputs.items[i];
        if (span.element < 0 || !input->kept_elements || !input->kept_elements[span.element])
            follows |= input->follows;
    }
    return follows;
}
