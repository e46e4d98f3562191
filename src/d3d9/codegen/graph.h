/* The back end's own form of a shader: Direct3D instructions on numbers that have no register yet.
 *
 * A *value* is one number, defined once. A *node* is an instruction; it starts with one result, and gains more as
 * other nodes are packed into it. A *web* is a set of values that will share one register, each in a known lane;
 * values share a lane only if they are never needed at once. Every value that a node defines lies in one web, and so
 * does every value of one of its sources. Making code shorter is therefore a matter of uniting webs.
 *
 * A *uniform* value is a literal or something that the preshader can compute. It has no web: it is put wherever each
 * node needs it, at the very end.
 *
 * A variable that crosses control flow is one lane of a web. A nop that reads it ends each way in, and a nop that
 * defines it stands where the ways meet. */
#ifndef D3D9_CODEGEN_GRAPH_H
#define D3D9_CODEGEN_GRAPH_H

#include "base/names.h"
#include "d3d9/shader/profiles.h"
#include "d3d9/shader/program.h"
#include "effect/model.h"

typedef struct Value Value;
typedef struct Node Node;
typedef struct Web Web;
typedef struct Block Block;

typedef struct Use {
    Node *node; /* see use_node */
    struct Use *next;
} Use;

struct Value {
    Node *def;   /* null for an input, a parameter or a uniform */
    Web *web;    /* null for a uniform */
    Value *next; /* in the web */
    Value *copy; /* the latest copy of it in a temporary; of an angle, its cosine */
    Use *uses;   /* of a value that a node defines */
    union {
        Use last_use; /* the first entry of `uses`, which then needs no memory of its own */
        struct {
            Value *opposite; /* of a uniform: its negation */
            IrLane uniform;  /* and its lane of Graph.uniforms */
        };
    };
    int id, use_count;
    int sweep; /* the last that found it in use */
    uint8_t lane;
    bool negated; /* a uniform is minus its lane */
    bool finite;  /* it comes of no division, logarithm or the like */
    bool unit;    /* it lies between 0 and 1 */
};

/* Literals in consecutive registers, to be read at an address. */
typedef struct Table {
    float (*rows)[4];
    int count;
    int first_register; /* -1 until it is known */
} Table;

/* Which constant register a web is. */
typedef struct Home {
    int parameter, slot;
    int limit; /* the parameter's slots up to here may be read */
    Table *table;
    Value *address;  /* added to the slot, through a0 */
    bool by_counter; /* aL is added instead */
} Home;

/* What the bool register of an `if`, or the int register of a loop, holds. */
typedef struct Control {
    Home home; /* the parameter; with NO_PARAMETER, the register holds the three numbers below */
    int rounds, start, step;
    bool opposite; /* the `if` is on the bool's being false */
} Control;

struct Web {
    Value *members;
    Home *home; /* of a REG_CONST */
    int size;
    int clashes; /* how often an instruction wants it and another register through one read port */
    int index;   /* of the register, once it is known; -1 before */
    int held;    /* see Graph.hold */
    uint8_t kind;
    bool pinned;        /* its values cannot move to other lanes */
    bool keeps_apart;   /* a node may stand between it and a web that must have another register */
    bool is_one_number; /* an output that is written whole, with the same number in every lane */
};

typedef struct Source {
    Value *values[4]; /* of a lanewise node, one for each result */
    uint8_t count;
    bool negate, absolute;
} Source;

struct Node {
    Node *previous, *next;
    Node *merged; /* the node that it was packed into */
    Block *block;
    Opcode opcode;
    SourcePos pos;
    int position;       /* rises along the list */
    int segment;        /* nodes of one segment have no control flow between them */
    int group;          /* neighbours of one group are lanes of the same operation in the source */
    int index;          /* a Comparison, or the register that is no source: a sampler, a control's, or sincos's first */
    uint32_t signature; /* see node_signature */
    uint8_t result_count, source_count;
    bool saturate, removed;
    union {
        Value *results[4];
        Control *control; /* of if, rep and loop */
    };
    Source sources[3];
};

struct Block {
    Block *parent;
    Block *other; /* of an if's first arm: the second */
    Node *close;  /* the node after it; null for the shader's body, and while the block is being filled */
    bool is_loop, breaks;
};

/* An input or output. */
typedef struct Port {
    IrSemantic semantic;
    Web *web;
    Value *lanes[4]; /* of an input */
} Port;

typedef enum Order { ORDER_UNCHANGED, ORDER_OF_SOURCE, ORDER_OF_DEMAND } Order;

/* The choices that one attempt at a shader makes. */
typedef struct Strategy {
    Order order;
    int reach;         /* how many nodes apart unrelated work may be and still be packed */
    bool no_preshader; /* every parameter is read where it lies */
    bool compact;      /* the preshader moves every parameter that it can, so that none leaves lanes unused */
    bool widest_first; /* registers go to wide webs first, not to early ones */
    bool spares_reads; /* a texture read goes to the register that makes it least dependent */
    bool terse;        /* fewer slots matter more than the very numbers that fxc gets */
    bool flat;         /* no control flow */
    bool unoptimized;  /* sums keep the order of the source */
} Strategy;

/* Why the profile cannot run a shader. */
typedef struct Refusal {
    const char *text;
    int code;
    SourcePos pos;
} Refusal;

typedef struct Change {
    void *address;
    uint64_t old;
    size_t size;
} Change;

typedef struct Graph {
    Job *job;
    Arena *arena;
    const Shader *shader;
    Profile profile;
    const Limits *limits;
    Strategy strategy;
    Refusal refusal; /* the first */

    Node ends; /* stands before the first node and after the last */
    Block body;
    int node_count, value_count, group_count;
    int sweep; /* counts searches for uses */
    bool has_flow;
    LIST(Port) inputs, outputs;
    Names table_rows;
    LIST(Table *) tables; /* by the id of their rows */

    IrBuilder *uniforms;
    Value *zero, *one;
    LIST(Value *) uniform_values; /* by lane */
    Value ***parameter_values;    /* by binding_of, then by slot and lane; made as needed */

    LIST(Change) changes; /* of the edit in progress */
    LIST(Node) old_nodes;
    int hold;            /* webs that are held with this number keep their lanes */
    const Node *pending; /* a node whose values are not yet in place */
} Graph;

enum { MAX_NODES = 1 << 19, POSITION_GAP = 256 };

#define EACH_NODE(node, graph) for (Node *node = (graph)->ends.next; node != &(graph)->ends; node = node->next)

#define EACH_NODE_BACKWARDS(node, graph) \
    for (Node *node = (graph)->ends.previous; node != &(graph)->ends; node = node->previous)

#define EACH_MEMBER(value, web) for (Value *value = (web)->members; value; value = value->next)

static inline bool graph_is(const Graph *graph, int profiles)
{
    return profile_in(graph->profile, profiles);
}

static inline int lane_count(int mask)
{
    return (mask & 1) + (mask >> 1 & 1) + (mask >> 2 & 1) + (mask >> 3);
}

void graph_refuse(Graph *graph, SourcePos pos, int code, const char *text);

/* For a shader that is known to need more than `count` of something, or of a kind of register. */
void graph_refuse_need(Graph *graph, int count, const char *what, int limit);
void graph_refuse_registers(Graph *graph, RegisterKind kind, int count);

/* The place among the shader's `constants` of a parameter that it reads. */
int binding_of(const Graph *graph, int parameter);

/* ---- Values ---- */

Web *web_create(Graph *graph, RegisterKind kind);

/* The lanes that hold a value. */
static inline int web_mask(const Web *web)
{
    int mask = 0;
    EACH_MEMBER (value, web)
        mask |= 1 << value->lane;
    return mask;
}

Value *value_create(Graph *graph, Web *web, int lane);

/* The value of a lane of Graph.uniforms. */
Value *uniform_value(Graph *graph, IrLane lane);
Value *literal_value(Graph *graph, double number);
bool value_is_literal(const Graph *graph, const Value *value, double *number);
bool value_equals(const Graph *graph, const Value *value, double number);

/* The lane of Graph.uniforms that a uniform is. */
IrLane uniform_lane(Graph *graph, const Value *value);

/* A lane of a parameter, in the register that the parameter is given. */
Value *parameter_value(Graph *graph, int parameter, int slot, int lane);

static inline bool is_uniform(const Value *value)
{
    return !value->web;
}

static inline bool is_temporary(const Value *value)
{
    return value->web && value->web->kind == REG_TEMP;
}

static inline bool is_constant(const Value *value)
{
    return !value->web || value->web->kind == REG_CONST;
}

/* ---- Nodes ---- */

/* A node that is in no list yet. It takes its place in the source and in control flow from `model`. */
Node *node_create(Graph *graph, Opcode opcode, const Node *model);

/* Adds a result in `web`, or if that is null in a temporary of its own. */
Value *node_add_result(Graph *graph, Node *node, Web *web, int lane);

void node_insert_before(Node *node, Node *anchor);

/* The node keeps its links, so that a walk can go on from it. */
void node_remove(Node *node);

static inline Source scalar_source(Value *value)
{
    return (Source){.values = {value}, .count = 1};
}

static inline bool is_modified(const Source *source)
{
    return source->negate || source->absolute;
}

/* A uniform holds its own sign. */
void source_negate(Source *source);

bool same_source(const Source *a, const Source *b);

static inline bool source_repeats(const Source *source)
{
    for (int i = 1; i < source->count; i++)
        if (source->values[i] != source->values[0])
            return false;
    return true;
}

static inline bool is_plain_move(const Node *node)
{
    return node->opcode == OP_MOV && !node->saturate && !is_modified(&node->sources[0]);
}

/* Whether each result depends on one lane of each source, and may lie in any lane. */
static inline bool node_is_lanewise(const Graph *graph, const Node *node)
{
    if (node->opcode == OP_FRC)
        return !graph_is(graph, VS_11);
    return opcode_is(node->opcode, OPCODE_LANEWISE);
}

/* Whether the node reads every source whole, and gives one number to all its results. */
static inline bool node_is_scalar(const Node *node)
{
    return opcode_is(node->opcode, OPCODE_SCALAR) || node->opcode == OP_DP3 || node->opcode == OP_DP4;
}

/* Whether it is control flow, or the nop of a variable: nothing moves past it. */
static inline bool node_is_fence(const Node *node)
{
    return node->opcode == OP_NOP || opcode_is(node->opcode, OPCODE_FLOW);
}

/* How many nodes its group has. */
int group_size(const Node *node);

static inline Node *group_first(Node *node)
{
    while (node->previous->group == node->group)
        node = node->previous;
    return node;
}

/* The value that is added to a constant's register number, if any. */
static inline Value *address_of(const Value *value)
{
    return value->web && value->web->home ? value->web->home->address : NULL;
}

/* The same for a node whose operands have been gathered, so that it has one at most. */
static inline Value *node_address(const Node *node)
{
    for (int i = 0; i < node->source_count; i++)
        if (address_of(node->sources[i].values[0]))
            return address_of(node->sources[i].values[0]);
    return NULL;
}

/* What a reader of the value needs from another node: the value itself, or its address, or nothing. */
static inline Value *operand_behind(Value *value)
{
    if (value->def)
        return value;
    Value *address = address_of(value);
    return address && address->def ? address : NULL;
}

enum { MAX_OPERANDS = 12 };

/* Lists what the node needs from other nodes: values that it reads, and their addresses. Returns how many. */
static inline int node_operands(const Node *node, Value *operands[MAX_OPERANDS])
{
    int count = 0;
    for (const Source *source = node->sources; source < node->sources + node->source_count; source++)
        for (int i = 0; i < source->count; i++) {
            Value *value = operand_behind(source->values[i]);
            if (value)
                operands[count++] = value;
        }
    return count;
}

/* Whether one instruction can read both, as far as read ports go. */
bool can_read_together(const Source *a, const Source *b);

/* Likewise for all the sources of an instruction, of which two at most may be constants. */
bool can_read_all(const Source *sources, int count);

/* The node that a use now belongs to; null if there is none any more. */
static inline Node *use_node(const Use *use)
{
    Node *node = use->node;
    while (node->merged)
        node = node->merged;
    return node->removed ? NULL : node;
}

/* ---- The whole ---- */

/* Removes the nops of variables that no output needs. No webs may have been united yet. */
void graph_prune_variables(Graph *graph);

/* Removes what no output needs, and sets every value's uses, and every node's position and segment. */
void graph_prune(Graph *graph);

/* Sets positions and segments alone. */
void graph_number(Graph *graph);

#endif
