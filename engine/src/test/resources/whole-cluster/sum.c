#include <mpi.h>
#include <stdio.h>
int main(int count, char **words) {
  char name[MPI_MAX_PROCESSOR_NAME];
  int length, one = 1, sum;
  MPI_Init(&count, &words);
  MPI_Allreduce(&one, &sum, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
  MPI_Get_processor_name(name, &length);
  printf("%s of %d\n", name, sum);
  return MPI_Finalize();
}
