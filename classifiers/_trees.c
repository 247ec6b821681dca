/* Sum LightGBM's trees over a matrix, with the results of its own `predict` and a tenth of the time.
 *
 * LightGBM walks one row down one tree, and the processor mispredicts half of the turns. Here each
 * node sorts all the rows that reach it to its two children, in a loop without branches.
 * classifiers/forest.py builds and checks the arrays, and uses LightGBM if this is not compiled.
 */
#define PY_SSIZE_T_CLEAN
#include <Python.h>
#include <stdint.h>

#define BLOCK 1024 /* Rows at a time, so that their columns stay in the cache. */

enum { MISSING_LEFT, MISSING_RIGHT, CATEGORY, LEAF };

typedef struct {
    double value; /* A leaf's score, or the most that goes left. */
    int32_t kind, feature, left, right, first_word, words;
} Node;

typedef struct {
    const Node *nodes;
    const uint32_t *categories; /* The bits of those that go left. */
    const float *matrix;        /* Column after column. */
    Py_ssize_t height;
    double *scores;
} Job;

#define SORT_ROWS(goes_left)              \
    for (int i = 0; i < count; i++) {     \
        const uint16_t row = rows[i];     \
        const float x = column[row];      \
        const int left = (goes_left);     \
        spare[lefts] = row;               \
        spare[last - i + lefts] = row;    \
        lefts += left;                    \
    }

static void descend(const Job *job, const Node *node, uint16_t *rows, uint16_t *spare, int count)
{
    while (count && node->kind != LEAF) {
        const float *column = job->matrix + node->feature * job->height;
        const float most = (float)node->value;
        const int last = count - 1;
        int lefts = 0;
        if (node->kind == MISSING_LEFT) {
            SORT_ROWS(!(x > most))
        } else if (node->kind == MISSING_RIGHT) {
            SORT_ROWS(x <= most)
        } else {
            const uint32_t *bits = job->categories + node->first_word;
            const float limit = 32.0f * node->words;
            SORT_ROWS(x > -1 && x < limit ? bits[(uint32_t)(int)x / 32] >> ((int)x & 31) & 1 : 0)
        }
        uint16_t *const sorted = spare;
        descend(job, job->nodes + node->left, sorted, rows, lefts);
        node = job->nodes + node->right;
        spare = rows + lefts;
        rows = sorted + lefts;
        count -= lefts;
    }
    for (int i = 0; i < count; i++)
        job->scores[rows[i]] += node->value;
}

static PyObject *add_scores(PyObject *module, PyObject *arguments)
{
    Py_buffer nodes, roots, categories, matrix, scores;
    if (!PyArg_ParseTuple(arguments, "y*y*y*y*w*", &nodes, &roots, &categories, &matrix, &scores))
        return NULL;
    const Py_ssize_t height = scores.len / sizeof(double), trees = roots.len / sizeof(int32_t);
    Py_BEGIN_ALLOW_THREADS
    for (Py_ssize_t first = 0; first < height; first += BLOCK) {
        const Job job = {nodes.buf, categories.buf, (float *)matrix.buf + first, height,
                         (double *)scores.buf + first};
        const int count = height - first < BLOCK ? (int)(height - first) : BLOCK;
        uint16_t rows[BLOCK], spare[BLOCK];
        for (Py_ssize_t tree = 0; tree < trees; tree++) {
            for (int row = 0; row < count; row++)
                rows[row] = (uint16_t)row;
            descend(&job, job.nodes + ((int32_t *)roots.buf)[tree], rows, spare, count);
        }
    }
    Py_END_ALLOW_THREADS
    Py_buffer *buffers[] = {&nodes, &roots, &categories, &matrix, &scores};
    for (int i = 0; i < 5; i++)
        PyBuffer_Release(buffers[i]);
    Py_RETURN_NONE;
}

static PyMethodDef methods[] = {
    {"add_scores", add_scores, METH_VARARGS, "add_scores(nodes, roots, categories, matrix, scores)"},
    {NULL, NULL, 0, NULL},
};

static PyModuleDef definition = {PyModuleDef_HEAD_INIT, "_trees", NULL, 0, methods};

PyMODINIT_FUNC PyInit__trees(void)
{
    return PyModule_Create(&definition);
}
