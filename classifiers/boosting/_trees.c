/* Sum LightGBM's trees over a matrix, with the results of its own `predict` in far less time.
 *
 * LightGBM walks one row down one tree, and the processor mispredicts half of the turns. Here
 * every row meets every node, in loops without branches that a compiler turns into vector code.
 * tree_arrays.py explains the arrays, and builds them.
 */
#define PY_SSIZE_T_CLEAN
#include <Python.h>
#include <stdint.h>

/* GCC would merge two turns of an outer loop, and then fail to vectorise: ten times slower. */
#if defined(__GNUC__) && !defined(__clang__) && __GNUC__ >= 8
#pragma GCC optimize("O3", "no-loop-unroll-and-jam")
#endif

/* Where the C library can choose at load time, there are also versions for wider vectors. */
#if !defined(__x86_64__) || !defined(__GLIBC__) || defined(__clang__) || __GNUC__ < 8
#define WIDEST
#elif __GNUC__ < 12
#define WIDEST __attribute__((target_clones("avx2", "default")))
#else
#define WIDEST __attribute__((target_clones("arch=x86-64-v4", "avx2", "default")))
#endif

#define BLOCK 256 /* Rows at a time. */

typedef struct {
    int32_t feature;
    float least, most;
} Test;

typedef struct {
    int32_t byte;
    uint8_t bits, from, to, unused;
} Move;

typedef struct {
    int32_t moves, leaves, start;
} Tree;

/* A bit for each test and row. The matrix comes column after column. */
WIDEST
static void run_tests(const Test *tests, Py_ssize_t bytes, const float *matrix, Py_ssize_t height,
                      int count, uint8_t *passed)
{
    float values[BLOCK] = {0};
    int32_t feature = -1;
    for (Py_ssize_t byte = 0; byte < bytes; byte++, passed += BLOCK) {
        int32_t bits[BLOCK] = {0};
        for (int32_t bit = 1; bit < 256; bit *= 2) {
            const Test test = *tests++;
            if (test.feature != feature)
                memcpy(values, matrix + (feature = test.feature) * height, count * sizeof(float));
            for (int row = 0; row < BLOCK; row++)
                bits[row] |= bit & -((values[row] >= test.least) & (values[row] <= test.most));
        }
        for (int row = 0; row < BLOCK; row++)
            passed[row] = (uint8_t)bits[row];
    }
}

WIDEST
static void add_tree(Tree tree, const Move *moves, const double *values, const uint8_t *passed,
                     int count, double *scores)
{
    uint8_t leaves[BLOCK];
    memset(leaves, tree.start, BLOCK);
    for (int32_t i = 0; i < tree.moves; i++) {
        const Move move = moves[i];
        const uint8_t *own = passed + (Py_ssize_t)move.byte * BLOCK, change = move.from ^ move.to;
        for (int row = 0; row < BLOCK; row++)
            leaves[row] ^= change & -((leaves[row] == move.from) & ((own[row] & move.bits) != 0));
    }
    for (int row = 0; row < count; row++)
        scores[row] += values[leaves[row]];
}

static PyObject *add_scores(PyObject *module, PyObject *arguments)
{
    Py_buffer tests, moves, trees, values, matrix, scores;
    if (!PyArg_ParseTuple(arguments, "y*y*y*y*y*w*", &tests, &moves, &trees, &values, &matrix,
                          &scores))
        return NULL;
    const Py_ssize_t height = scores.len / sizeof(double), bytes = tests.len / sizeof(Test) / 8;
    uint8_t *passed = PyMem_Malloc(bytes * BLOCK);
    Py_BEGIN_ALLOW_THREADS
    for (Py_ssize_t first = 0; passed && first < height; first += BLOCK) {
        const int count = height - first < BLOCK ? (int)(height - first) : BLOCK;
        const Tree *tree = trees.buf, *end = tree + trees.len / sizeof(Tree);
        const Move *move = moves.buf;
        const double *value = values.buf;
        run_tests(tests.buf, bytes, (float *)matrix.buf + first, height, count, passed);
        for (; tree < end; move += tree->moves, value += tree->leaves, tree++)
            add_tree(*tree, move, value, passed, count, (double *)scores.buf + first);
    }
    Py_END_ALLOW_THREADS
    Py_buffer *buffers[] = {&tests, &moves, &trees, &values, &matrix, &scores};
    for (int i = 0; i < 6; i++)
        PyBuffer_Release(buffers[i]);
    if (!passed)
        return PyErr_NoMemory();
    PyMem_Free(passed);
    Py_RETURN_NONE;
}

static PyMethodDef methods[] = {
    {"add_scores", add_scores, METH_VARARGS, "add_scores(*moves, matrix, scores)"},
    {NULL, NULL, 0, NULL},
};

static PyModuleDef definition = {PyModuleDef_HEAD_INIT, "_trees", NULL, 0, methods};

PyMODINIT_FUNC PyInit__trees(void)
{
    return PyModule_Create(&definition);
}
