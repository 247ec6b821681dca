/* Count what two columns of lists have in common. features/tables.py has the same in NumPy. */
#define PY_SSIZE_T_CLEAN
#include <Python.h>
#include <stdint.h>

/* Each list is a row of 32-bit numbers, filled up with zeros. */
static PyObject *count_shared(PyObject *module, PyObject *arguments)
{
    Py_buffer left, right, counts;
    if (!PyArg_ParseTuple(arguments, "y*y*w*", &left, &right, &counts))
        return NULL;
    const Py_ssize_t height = counts.len / sizeof(int32_t);
    const Py_ssize_t left_width = height ? left.len / counts.len : 0;
    const Py_ssize_t right_width = height ? right.len / counts.len : 0;
    for (Py_ssize_t row = 0; row < height; row++) {
        const int32_t *items = (int32_t *)left.buf + row * left_width;
        const int32_t *others = (int32_t *)right.buf + row * right_width;
        int32_t count = 0;
        for (Py_ssize_t i = 0; i < left_width && items[i]; i++) {
            int32_t found = 0;
            for (Py_ssize_t j = 0; j < right_width; j++)
                found |= items[i] == others[j];
            count += found;
        }
        ((int32_t *)counts.buf)[row] = count;
    }
    PyBuffer_Release(&left);
    PyBuffer_Release(&right);
    PyBuffer_Release(&counts);
    Py_RETURN_NONE;
}

static PyMethodDef methods[] = {
    {"count_shared", count_shared, METH_VARARGS, "count_shared(left, right, counts)"},
    {NULL, NULL, 0, NULL},
};

static PyModuleDef definition = {PyModuleDef_HEAD_INIT, "_lists", NULL, 0, methods};

PyMODINIT_FUNC PyInit__lists(void)
{
    return PyModule_Create(&definition);
}
