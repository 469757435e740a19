int system(const char *);
int main(void) { for (int i = 0; i < 1; i++) system("unscramble"); } // C99
