// Most rays are short, and most of a large level is far from them. So each cell of a coarse lattice has a node of its
// own, whose children are the few subtrees within reach of the cell, and a short ray starts there instead of at the
// root.
#ifndef WY_START_NODES_H
#define WY_START_NODES_H

#include "space/lattice.h"

// A ray may start at the node of the cell that holds its middle if it is no longer than this, in metres.
#define SHORT_RAY 32.0F

typedef struct StartNodes {
    Lattice lattice; // its strides are in words of the tree
    uint32_t first;  // the node of cell 0
} StartNodes;

// Appends the nodes to a finished tree. `start_nodes` starts zeroed, which sends every ray to the root.
bool wy_start_nodes_build(StartNodes *start_nodes, Tree *tree, const TreePlan *plan, const Box *box,
                          uint32_t leaf_count);

#endif
