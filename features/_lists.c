/* Loops over columns of lists. features/tables.py has the same in NumPy. */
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

/* The hash of each item of each list, as the bytes of 64-bit numbers. */
static PyObject *hashes_of(PyObject *module, PyObject *lists)
{
    if (!(lists = PySequence_Tuple(lists)))
        return NULL;
    Py_ssize_t total = 0, done = 0;
    for (Py_ssize_t row = 0; row < PyTuple_GET_SIZE(lists); row++) {
        PyObject *list = PyTuple_GET_ITEM(lists, row);
        if (!PyList_CheckExact(list))
            goto unsuitable;
        total += PyList_GET_SIZE(list);
        for (Py_ssize_t i = 0; i < PyList_GET_SIZE(list); i++)
            if (!PyUnicode_CheckExact(PyList_GET_ITEM(list, i)))
                goto unsuitable;
    }
    PyObject *hashes = PyBytes_FromStringAndSize(NULL, total * sizeof(int64_t));
    for (Py_ssize_t row = 0; hashes && row < PyTuple_GET_SIZE(lists); row++) {
        PyObject *list = PyTuple_GET_ITEM(lists, row);
        for (Py_ssize_t i = 0; i < PyList_GET_SIZE(list); i++)
            ((int64_t *)PyBytes_AS_STRING(hashes))[done++] = PyObject_Hash(PyList_GET_ITEM(list, i));
    }
    Py_DECREF(lists);
    return hashes;
unsuitable:
    Py_DECREF(lists);
    Py_RETURN_NONE;
}

static PyMethodDef methods[] = {
    {"hashes_of", hashes_of, METH_O, "hashes_of(lists), or None unless all are lists of strings"},
    {"count_shared", count_shared, METH_VARARGS, "count_shared(left, right, counts)"},
    {NULL, NULL, 0, NULL},
};

static PyModuleDef definition = {PyModuleDef_HEAD_INIT, "_lists", NULL, 0, methods};

PyMODINIT_FUNC PyInit__lists(void)
{
    return PyModule_Create(&definition);
}
