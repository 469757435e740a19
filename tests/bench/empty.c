/* The cost of starting a process, which is the unit of the benchmark. */
int main(void)
{
    return 0;
}
