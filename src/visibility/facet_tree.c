#include "visibility/facet_tree.h"

enum { FACETS_A_LEAF = 4, PLACE_AXES = 7 };

/* Both ends of a facet's longest side, each as x, y and nearness, and then its height over that
 * side. */
typedef struct facet_place {
    float along[PLACE_AXES];
    uint32_t facet;
} facet_place;

void facet_tree_free(facet_tree *tree)
{
    array_free(&tree->nodes);
    array_free(&tree->places);
    array_free(&tree->order);
    array_free(&tree->leaf_of);
}

/* ---- Hulls ---- */

static point farthest_from(point from, const point *points, int count)
{
    point farthest = from;
    double most = 0;
    for (int i = 0; i < count; i++) {
        double x = points[i].x - from.x, y = points[i].y - from.y, squared = x * x + y * y;
        farthest = squared > most ? points[i] : farthest;
        most = greater(squared, most);
    }
    return farthest;
}

/* A line that no point is above: the side of their convex hull that passes over the middle between
 * the leftmost and the rightmost, unless that is slow to find. Returns its heights at those two. */
static range roof_over(const point *points, int count, point leftmost, point rightmost)
{
    enum { MOST_TRIES = 6 };
    point left = leftmost, right = rightmost;
    for (int tries = 1;; tries++) {
        double slope = (right.y - left.y) / (right.x - left.x), most = 0;
        point highest = left;
        for (int i = 0; i < count; i++) {
            double above = points[i].y - left.y - slope * (points[i].x - left.x);
            highest = above > most ? points[i] : highest;
            most = greater(above, most);
        }
        if (most < TOUCHING / 1000 || tries == MOST_TRIES)
            return (range){left.y + most + slope * (leftmost.x - left.x),
                           left.y + most + slope * (rightmost.x - left.x)};
        *(2 * highest.x < leftmost.x + rightmost.x ? &left : &right) = highest;
    }
}

/* Gives the hull its corners and sides. Sides 1 and 3 are its ends. The other two follow the convex
 * hull of the points, so around a wedge they meet in its apex and leave out the rest of the fan. */
static void fit_trapezoid(facet *hull, const point *points, int count)
{
    point start = farthest_from(points[0], points, count),
          end = farthest_from(start, points, count);
    ramp across = ramp_beside(start, end);
    point way = {across.per_y, -across.per_x}, seen[4 * FACETS_A_LEAF] = {{0, 0}};
    int first = 0, last = 0;
    for (int i = 0; i < count; i++) {
        point offset = {points[i].x - start.x, points[i].y - start.y};
        seen[i] = (point){offset.x * way.x + offset.y * way.y, offset.y * way.x - offset.x * way.y};
        first = seen[i].x < seen[first].x ? i : first;
        last = seen[i].x > seen[last].x ? i : last;
    }
    range roof = roof_over(seen, count, seen[first], seen[last]);
    for (int i = 0; i < count; i++)
        seen[i].y = -seen[i].y;
    range ground = roof_over(seen, count, seen[first], seen[last]);
    point corners[] = {{seen[first].x, -ground.low},
                       {seen[last].x, -ground.high},
                       {seen[last].x, roof.high},
                       {seen[first].x, roof.low}};
    for (int k = 0; k < 4; k++)
        corners[k] = (point){start.x + corners[k].x * way.x - corners[k].y * way.y,
                             start.y + corners[k].x * way.y + corners[k].y * way.x};
    /* An end may have no length, and so takes its direction from the axis. */
    const ramp sides[] = {ramp_beside(corners[0], corners[1]),
                          {-way.x, -way.y, way.x * corners[1].x + way.y * corners[1].y},
                          ramp_beside(corners[2], corners[3]),
                          {way.x, way.y, -way.x * corners[3].x - way.y * corners[3].y}};
    for (int k = 0; k < 4; k++)
        facet_set_lane(hull, k, corners[k], sides[k]);
    hull->side_count = 4;
}

/* Moves the sides of a triangle out until it holds the points. That suits a stack of like ones. */
static void grow_triangle(facet *shape, const point *points, int count)
{
    quad least = quad_of(0);
    for (int i = 0; i < count; i++)
        least = quad_lesser(least, facet_insets(shape, points[i]));
    shape->base -= least;
    for (int k = 0; k < 4; k++) {
        ramp a = facet_side(shape, (k + 2) % 3), b = facet_side(shape, k);
        double sine = a.per_x * b.per_y - a.per_y * b.per_x;
        shape->x[k] = (a.per_y * b.base - a.base * b.per_y) / sine;
        shape->y[k] = (a.base * b.per_x - a.per_x * b.base) / sine;
    }
}

/* Fits the hull around some facets or hulls, and takes the plane that is least slanted. */
static void fit_hull(facet *hull, const facet *const *parts, int count)
{
    point corners[4 * FACETS_A_LEAF] = {{0, 0}};
    int corner_count = 0;
    *hull = *parts[0];
    for (int i = 0; i < count; i++) {
        const depth_plane *own = &parts[i]->plane;
        depth_plane all = own->slant < hull->plane.slant ? *own : hull->plane;
        all.bounds = range_joined(hull->plane.bounds, own->bounds);
        all.slant = greater(hull->plane.slant, own->slant);
        hull->plane = all;
        hull->box = rect_joined(hull->box, parts[i]->box);
        for (int k = 0; k < parts[i]->side_count; k++)
            corners[corner_count++] = facet_corner(parts[i], k);
    }
    facet triangle = *hull;
    fit_trapezoid(hull, corners, corner_count);
    /* The corners of a sliver would be too uncertain. */
    if (triangle.side_count > 3 ||
        facet_turn(&triangle) < 1e-3 * rect_girth(triangle.box) * rect_girth(triangle.box))
        return;
    grow_triangle(&triangle, corners, corner_count);
    if (facet_turn(&triangle) < facet_turn(hull))
        *hull = triangle;
}

/* ---- What a node knows of its facets ---- */

/* Joins a box to whichever of `ends` is for the nearer end of the hull. */
static void add_at_end(const facet_tree *tree, const facet_node *node, rect ends[2], rect box)
{
    box = rect_common(box, tree->box);
    if (box.left > box.right || box.top > box.bottom)
        return;
    quad insets = facet_insets(&node->hull, rect_middle(box));
    rect *nearer = &ends[insets[1] < insets[3]];
    *nearer = rect_joined(*nearer, box);
}

static rect box_of_side(const facet *shape, int k)
{
    return rect_including(rect_at(facet_corner(shape, k)), facet_corner(shape, k + 1));
}

static void add_to_leaf(const facet_tree *tree, facet_node *node, uint32_t index)
{
    const facet *own = &tree->facets[index];
    const depth_plane *level = &node->hull.plane;
    node->relief = range_joined(
        node->relief, quad_extent(facet_ramp(own, ramp_sub(own->plane.nearness, level->nearness))));
    node->faces = range_joined(node->faces, (range){own->plane.face, own->plane.face});
    for (int k = 0; k < own->side_count; k++) {
        uint32_t mate = tree->occluders->links.items[index].neighbors[k];
        const depth_plane *beyond = &tree->facets[mate].plane;
        quad relief = facet_ramp(own, ramp_sub(beyond->nearness, level->nearness));
        node->relief.low = lesser(node->relief.low, lesser(relief[k], relief[(k + 1) % 4]));
        node->faces.low = lesser(node->faces.low, beyond->face);
        if (mate == index)
            add_at_end(tree, node, node->contours, box_of_side(own, k));
        else if (node->warp < tree->flatness &&
                 planes_depart(tree, beyond, level) >= tree->flatness)
            add_at_end(tree, node, node->creases, box_of_side(own, k));
    }
}

static void bound_leaf(facet_tree *tree, uint32_t number)
{
    facet_node *node = &tree->nodes.items[number];
    const facet *parts[FACETS_A_LEAF] = {tree->facets};
    for (uint32_t i = 0; i < node->count; i++) {
        uint32_t index = tree->order.items[node->first + i] =
            tree->places.items[node->first + i].facet;
        tree->leaf_of.items[index] = number;
        node->occluders |= occluder_bit(tree, index);
        parts[i] = &tree->facets[index];
    }
    fit_hull(&node->hull, parts, (int)node->count);
    const uint32_t *members = tree->order.items + node->first;
    for (uint32_t i = 0; i < node->count; i++)
        node->warp = greater(
            node->warp, planes_depart(tree, &tree->facets[members[i]].plane, &node->hull.plane));
    for (uint32_t i = 0; i < node->count; i++)
        add_to_leaf(tree, node, members[i]);
}

static void bound_branch(const facet_tree *tree, facet_node *node)
{
    const facet_node *children = &tree->nodes.items[node->children];
    fit_hull(&node->hull, (const facet *[]){&children[0].hull, &children[1].hull}, 2);
    for (const facet_node *child = children; child < children + 2; child++) {
        range apart = quad_extent(facet_ramp(
            &child->hull, ramp_sub(child->hull.plane.nearness, node->hull.plane.nearness)));
        node->relief = range_joined(
            node->relief, (range){apart.low + child->relief.low, apart.high + child->relief.high});
        node->warp = greater(
            node->warp, child->warp + planes_depart(tree, &child->hull.plane, &node->hull.plane));
        node->faces = range_joined(node->faces, child->faces);
        node->occluders |= child->occluders;
        for (int end = 0; end < 2; end++) {
            add_at_end(tree, node, node->contours, child->contours[end]);
            add_at_end(tree, node, node->creases, child->creases[end]);
        }
    }
}

void facet_tree_take_out(facet_tree *tree, uint32_t index)
{
    facet_node *nodes = tree->nodes.items;
    for (uint32_t at = tree->leaf_of.items[index]; at != NO_INDEX; at = nodes[at].parent)
        nodes[at].remaining--;
    tree->leaf_of.items[index] = NO_INDEX;
    for (int k = 0; k < tree->facets[index].side_count; k++) {
        uint32_t mate = tree->occluders->links.items[index].neighbors[k];
        rect side = box_of_side(&tree->facets[index], k);
        for (uint32_t at = tree->leaf_of.items[mate]; at != NO_INDEX; at = nodes[at].parent)
            add_at_end(tree, &nodes[at], nodes[at].contours, side);
    }
}

/* ---- Division ---- */

/* Nearness is scaled so that the tile is about as deep as it is wide. */
static void place_facets(facet_tree *tree, range depths)
{
    double scale =
        depths.high > depths.low ? rect_girth(tree->box) / (depths.high - depths.low) : 0;
    for (uint32_t i = 0; i < tree->places.count; i++) {
        const facet *shape = &tree->facets[i];
        quad x = quad_next(shape->x) - shape->x, y = quad_next(shape->y) - shape->y,
             squared = x * x + y * y;
        int longest = 0;
        for (int k = 1; k < 4; k++)
            longest = squared[k] > squared[longest] ? k : longest;
        bool reversed = x[longest] + 0.75 * y[longest] < 0;
        facet_place *place = &tree->places.items[i];
        place->facet = i;
        place->along[6] = (float)((reversed ? -1 : 1) *
                                  quad_extent(facet_ramp(shape, facet_side(shape, longest))).high);
        for (int end = 0; end < 2; end++) {
            point at = facet_corner(shape, longest + (end ^ reversed));
            place->along[3 * end] = (float)at.x;
            place->along[3 * end + 1] = (float)at.y;
            place->along[3 * end + 2] =
                (float)((plane_nearness_at(&shape->plane, at) - depths.low) * scale);
        }
    }
}

/* Parts the places at the middle of their widest axis. Returns how many come first. */
static uint32_t part_places(facet_place *places, uint32_t count)
{
    facet_place low = places[0], high = places[0];
    for (uint32_t i = 1; i < count; i++) {
        for (int k = 0; k < PLACE_AXES; k++) {
            low.along[k] = places[i].along[k] < low.along[k] ? places[i].along[k] : low.along[k];
            high.along[k] = places[i].along[k] > high.along[k] ? places[i].along[k] : high.along[k];
        }
    }
    int axis = 0;
    for (int k = 1; k < PLACE_AXES; k++)
        axis = high.along[k] - low.along[k] > high.along[axis] - low.along[axis] ? k : axis;
    /* This bounds the depth of the tree. */
    if (high.along[axis] - low.along[axis] < SLIVER)
        return count / 2;
    float middle = (low.along[axis] + high.along[axis]) / 2;
    uint32_t before = 0;
    for (uint32_t i = 0; i < count; i++) {
        facet_place own = places[i];
        places[i] = places[before];
        places[before] = own;
        before += own.along[axis] < middle;
    }
    return before > 0 && before < count ? before : count / 2;
}

static bool build_node(facet_tree *tree, uint32_t number, uint32_t parent, uint32_t first,
                       uint32_t count)
{
    uint32_t children = count > FACETS_A_LEAF ? (uint32_t)tree->nodes.count : 0;
    tree->nodes.items[number] = (facet_node){.relief = EMPTY_RANGE,
                                             .faces = EMPTY_RANGE,
                                             .contours = {EMPTY_RECT, EMPTY_RECT},
                                             .creases = {EMPTY_RECT, EMPTY_RECT},
                                             .first = first,
                                             .count = count,
                                             .remaining = count,
                                             .parent = parent,
                                             .children = children};
    if (!children) {
        bound_leaf(tree, number);
        return true;
    }
    uint32_t before = part_places(tree->places.items + first, count);
    if (!array_resize(&tree->nodes, children + 2) ||
        !build_node(tree, children, number, first, before) ||
        !build_node(tree, children + 1, number, first + before, count - before))
        return false;
    bound_branch(tree, &tree->nodes.items[number]);
    return true;
}

bool facet_tree_build(facet_tree *tree, const frame *f, const facet_array *facets, rect box,
                      occluder_mesh *occluders)
{
    size_t count = facets->count;
    tree->facets = facets->items;
    tree->occluders = occluders;
    tree->box = box;
    if (!CHOOSE_KERNEL(f->instructions, occluders_link)(occluders, facets) ||
        !array_resize(&tree->places, count) || !array_resize(&tree->order, count) ||
        !array_resize(&tree->leaf_of, count) || !array_resize(&tree->nodes, 1))
        return false;
    range depths = EMPTY_RANGE;
    for (size_t i = 0; i < tree->places.count; i++)
        depths = range_joined(depths, tree->facets[i].plane.bounds);
    const view *v = &f->view;
    tree->reach =
        vec3_length(view_point(v, face_corner(f->scene, facets->items[0].plane.face, 0))) +
        v->diagonal;
    tree->flatness = f->options.order == PAINTER_ORDER_EXACT
                         ? usual_tolerance(v, view_depth(v, depths.high)) / 4
                         : 0;
    place_facets(tree, depths);
    return build_node(tree, 0, NO_INDEX, 0, (uint32_t)count);
}
