Name: epel-release
Version: 1
Release: 1
Summary: Adds EPEL
License: none
BuildArch: noarch
%description

%package -n slurm-examples
Summary: The example files of Slurm's packages
%description -n slurm-examples

%install
install -D -m 644 /etc/yum.repos.d/epel.repo %{buildroot}/etc/yum.repos.d/epel.repo
sed -i 's/^name=epel$/&\nexclude=nginx/' %{buildroot}/etc/yum.repos.d/epel.repo
mkdir %{buildroot}/etc/slurm
echo SlurmctldHost=localhost >%{buildroot}/etc/slurm/slurm.conf
echo StoragePass=password >%{buildroot}/etc/slurm/slurmdbd.conf

%files
/etc/yum.repos.d/epel.repo

%files -n slurm-examples
%config(noreplace) /etc/slurm/slurm.conf
%config(noreplace) /etc/slurm/slurmdbd.conf
